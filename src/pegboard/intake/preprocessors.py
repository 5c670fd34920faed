"""Repairs each notebook, as the first step of `nbgrader autograde`."""

from __future__ import annotations

import nbformat
from nbgrader.api import Gradebook
from nbgrader.preprocessors import NbGraderPreprocessor

from ..course.nbgrader_runner import Resources, source_of
from .reading import cells_of
from .repair import repair
from .template import Template


class Repair(NbGraderPreprocessor):  # type: ignore[misc]
    """Puts the student's work into a fresh copy of the notebook."""

    def preprocess(
        self, nb: nbformat.NotebookNode, resources: Resources
    ) -> tuple[nbformat.NotebookNode, Resources]:
        names = resources["nbgrader"]
        with Gradebook(names["db_url"]) as gradebook:
            released = gradebook.find_notebook(names["notebook"], names["assignment"])
            saved = {cell.name: (cell.source, cell.checksum) for cell in released.source_cells}
        repaired = repair(cells_of(nb), Template(source_of(self, resources)[0], saved))
        for note in repaired.notes:
            self.log.warning("%s: %s", names["student"], note)
        return nbformat.from_dict(repaired.notebook), resources
