"""Pegboard's step in `nbgrader generate_feedback`."""

from __future__ import annotations

import nbformat
from nbgrader.preprocessors import NbGraderPreprocessor

from ..course.assignment import Assignment
from ..course.cells import without_hidden_tests
from ..course.nbgrader_runner import Resources
from .redact import redacted, verdicts_only


class HideTests(NbGraderPreprocessor):  # type: ignore[misc]
    """Keeps hidden tests, and anything that a browser would run, out of the feedback."""

    def preprocess(
        self, nb: nbformat.NotebookNode, resources: Resources
    ) -> tuple[nbformat.NotebookNode, Resources]:
        ran_in_a_kernel = not Assignment("", nb).uses_pegboard
        has_seen_a_secret = False
        for index, cell in enumerate(nb.cells):
            if ran_in_a_kernel and cell.cell_type == "code":
                has_seen_a_secret |= without_hidden_tests(cell.source) != cell.source
                if has_seen_a_secret:
                    cell.outputs = verdicts_only(cell)
            nb.cells[index] = nbformat.from_dict(redacted(cell))
        return nb, resources
