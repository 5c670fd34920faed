"""Pegboard's step in `nbgrader generate_feedback`."""

from __future__ import annotations

import nbformat
from nbgrader.preprocessors import NbGraderPreprocessor

from ..course.assignment import Assignment
from ..course.markers import Markers
from ..course.nbgrader_runner import Resources
from .redact import keep_only_verdicts, redacted


class HideTests(NbGraderPreprocessor):  # type: ignore[misc]
    """Keeps hidden tests, and anything that a browser would run, out of the feedback."""

    def preprocess(
        self, nb: nbformat.NotebookNode, resources: Resources
    ) -> tuple[nbformat.NotebookNode, Resources]:
        markers = Markers.from_config(self.config)
        if not Assignment("", nb).uses_pegboard:
            keep_only_verdicts(nb.cells, markers)
        nb.cells = [nbformat.from_dict(redacted(cell, markers)) for cell in nb.cells]
        return nb, resources
