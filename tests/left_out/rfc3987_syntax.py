"""Hides an optional part of jsonschema, which adds two seconds to each start of nbgrader."""

raise ImportError
