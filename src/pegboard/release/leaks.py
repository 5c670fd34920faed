"""Finds hidden files, and lines of solutions and of hidden tests, in what students get."""

from __future__ import annotations

from ..course.assignment import Assignment
from ..course.cells import Notebook, Role, role
from ..course.games import is_released
from .packing import PACKAGE, kit_sources, readable_text, unpack

# A shorter line, such as `return False`, stands in any program and gives nothing away.
_TELLING_LENGTH = 28


def secret_lines(assignment: Assignment) -> list[str]:
    """Return each line of a solution or a hidden test that is long enough to give it away."""
    lines = []
    for cell in assignment.cells:
        for region in assignment.markers.secret_regions(cell["source"]):
            lines += [line.strip() for line in region.split("\n")]
    return [line for line in dict.fromkeys(lines) if len(line) >= _TELLING_LENGTH]


def leaks(assignment: Assignment, released: Notebook) -> list[str]:
    """Return each hidden file and each secret line that is in a release, packed or not."""
    cell_sources = ["".join(cell["source"]) for cell in released["cells"]]
    kit = kit_sources()
    leaked = []
    for source in cell_sources:
        for module in unpack(source):
            if module not in kit and not _is_for_students(module):
                leaked.append(f"the module {module.removeprefix(PACKAGE + '.')}")

    # What a worked example, a given cell or the kit has too was not taken from a solution.
    public = list(kit.values())
    for cell in assignment.cells:
        if cell["cell_type"] == "code" and role(cell) in (Role.FREE, Role.GIVEN):
            public.append(cell["source"])
    public_text = _unspaced("\n".join(public))
    released_text = _unspaced("\n".join(readable_text(source) for source in cell_sources))
    for line in secret_lines(assignment):
        if _unspaced(line) in released_text and _unspaced(line) not in public_text:
            leaked.append(line)
    return leaked


def _is_for_students(module: str) -> bool:
    """Tell whether a packed module is the package itself, or a released file of a game."""
    name = module.removeprefix(f"{PACKAGE}.")
    return module == PACKAGE or (name.partition(".")[0] == "games" and is_released(name))


def _unspaced(text: str) -> str:
    """Drop the spaces, since a line that was copied with other spacing is still a leak."""
    return text.replace(" ", "")
