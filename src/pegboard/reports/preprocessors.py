"""Pegboard's step in `nbgrader generate_feedback`."""

from __future__ import annotations

import nbformat
from nbgrader.preprocessors import NbGraderPreprocessor

from ..course.nbgrader_runner import Resources
from .redact import redacted


class HideTests(NbGraderPreprocessor):  # type: ignore[misc]
    """Keeps hidden tests, and anything that a browser would run, out of the feedback."""

    def preprocess_cell(
        self, cell: nbformat.NotebookNode, resources: Resources, index: int
    ) -> tuple[nbformat.NotebookNode, Resources]:
        return nbformat.from_dict(redacted(cell)), resources
