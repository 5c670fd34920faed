"""Repairs each Pegboard notebook, as the first step of `nbgrader autograde`."""

from __future__ import annotations

from typing import Any

import nbformat
from nbgrader.api import Gradebook
from nbgrader.preprocessors import NbGraderPreprocessor

from ..course.nbgrader_runner import Resources, source_of
from .reading import cells_of
from .rebuild import repair
from .template import Template


def template_for(step: Any, resources: Resources) -> Template:
    """Return the notebook that one of nbgrader's steps is working on, as it was released."""
    names = resources["nbgrader"]
    with Gradebook(names["db_url"]) as gradebook:
        released = gradebook.find_notebook(names["notebook"], names["assignment"])
        saved = {cell.name: (cell.source, cell.checksum) for cell in released.source_cells}
    return Template(source_of(step, resources)[0], saved)


class Repair(NbGraderPreprocessor):  # type: ignore[misc]
    """Puts the student's work into a fresh copy of the notebook."""

    def preprocess(
        self, nb: nbformat.NotebookNode, resources: Resources
    ) -> tuple[nbformat.NotebookNode, Resources]:
        if not source_of(self, resources)[0].uses_pegboard:
            return nb, resources
        repaired = repair(cells_of(nb), template_for(self, resources))
        for note in repaired.notes:
            self.log.warning("%s: %s", resources["nbgrader"]["student"], note)
        return nbformat.from_dict(repaired.notebook), resources
