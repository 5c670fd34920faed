"""Pegboard's steps in `nbgrader generate_assignment`. `config.py` puts them among nbgrader's."""

from __future__ import annotations

from nbformat import NotebookNode
from nbgrader.preprocessors import NbGraderPreprocessor

from ..course.assignment import Assignment
from ..course.cells import is_set_up, new_notebook
from ..course.folder import repository_in
from ..course.nbgrader_runner import Resources, source_of
from .blanks import as_released, without_a_bare_raise
from .colab import badge, with_badge
from .set_up_cell import released_set_up

_KEPT_IN_CELLS = ("nbgrader", "deletable", "editable", "tags", "jupyter", "cellView")


class PrepareText(NbGraderPreprocessor):  # type: ignore[misc]
    """Fills in points and the badge, and drops what depends on the machine that last ran it."""

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        assignment = Assignment(resources["nbgrader"]["assignment"], nb)
        if not assignment.uses_pegboard:
            return nb, resources
        link = badge(assignment.name, *repository_in(self.config))
        for cell in nb.cells:
            cell.source = without_a_bare_raise(cell)
            cell.source = with_badge(as_released(assignment, cell), link)
            tags = [tag for tag in cell.metadata.pop("tags", []) if not tag.startswith("nbval")]
            cell.metadata = {
                key: cell.metadata[key] for key in _KEPT_IN_CELLS if key in cell.metadata
            }
            if tags:
                cell.metadata.tags = tags
        nb.metadata = new_notebook([])["metadata"]
        if not self.config.Pegboard.get("colab_autocomplete", False):
            nb.metadata["colab"] = {"generative_ai_disabled": True}
        return nb, resources


class InlineKit(NbGraderPreprocessor):  # type: ignore[misc]
    """Makes the notebook self-contained, and folds its set-up cell away."""

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        for cell in filter(is_set_up, nb.cells):
            cell.source = released_set_up(cell, nb.cells, *source_of(self, resources))
            cell.metadata.cellView = "form"
            cell.metadata.jupyter = {"source_hidden": True}
        return nb, resources
