"""Takes the student's own code and text out of an upload, and finds the place for each piece.

`take_apart` is the entry point. "Ours" is a cell of the template, the notebook as released.
"""

from __future__ import annotations

import re
from collections import Counter
from itertools import groupby

from ..course.cells import Cell, Role, grade_id, is_set_up, new_cell
from ..release.colab import is_badge
from ..syntax.statements import Statement, bare, squeezed, statements
from .pieces import Piece, StudentWork
from .scratch import set_scratch_aside
from .scripts import salvaged
from .template import Template

COPIED = "# Copied here for grading from another place in this notebook."
_LOOKS_LIKE_CODE = re.compile(r"=|\w\(|:$|^\s*(return|break|continue)\b", re.MULTILINE)
_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*\n?", re.MULTILINE)


def take_apart(upload: list[Cell], template: Template) -> StudentWork:
    """Return everything that the student wrote, each piece with its place in the template."""
    work = StudentWork()
    upload = _rejoined(upload, work)
    cells, work.scratch, work.is_scratch_mixed_up = set_scratch_aside(upload, template)
    work.fragments += [cell["source"] for cell in work.scratch if _is_fragment(cell)]
    copies = Counter(grade_id(cell) for cell in cells)
    for name, count in copies.items():
        if count > 1 and name in template.by_grade_id:
            work.notes.append(
                f"The cell {name} was there {count} times; the last definition counts."
            )
    untagged = not any(name in template.by_grade_id for name in copies)
    work.answered = _answer_cells_written_in(cells, template)
    after = -1  # the index of the last of our cells that was seen
    altered = []
    for cell in cells:
        if cell["source"].startswith(COPIED):
            continue
        our_index = template.index_of(cell, after)
        if our_index is not None:
            suspects = []
            if our_index < after:  # out of order, and either of the two may have been moved
                suspects = [our_index, after]
            elif _is_edited(cell, our_index, template):
                suspects = [our_index]
            for index in suspects:
                if template.roles[index] in (Role.TEST, Role.GIVEN):
                    altered.append(grade_id(template.cells[index]))
            after = our_index
            work.present.add(our_index)
        start = len(work.pieces)
        # Without a cell of ours above it, code goes just before the first exercise.
        place = template.first_answer - 1 if after < 0 else after
        _take(cell, our_index, place, template, work)
        if our_index is None and len(work.pieces) > start:
            after = work.pieces[-1].place
    if altered:
        names = ", ".join(dict.fromkeys(altered))
        work.notes.append(f"These given cells differed from ours, so ours were used: {names}.")
    if untagged:
        work.notes = [
            "The answers were not in the notebook's own cells, so they were found by their names."
        ]
    return work


def _answer_cells_written_in(cells: list[Cell], template: Template) -> set[int]:
    places = set()
    for cell in cells:
        place = template.index_of(cell)
        is_an_answer = place is not None and template.roles[place] is Role.ANSWER
        if template.assignment.uses_pegboard and not cell["source"].strip():
            continue
        if place is not None and is_an_answer and _is_edited(cell, place, template):
            places.add(place)
    return places


def _is_edited(cell: Cell, our_index: int, template: Template) -> bool:
    """Tell whether a cell was changed. The set-up cell does not count: release rewrites it."""
    ours = template.cells[our_index]
    return not (_is_untouched(cell["source"], ours, template) or is_set_up(ours))


def _rejoined(upload: list[Cell], work: StudentWork) -> list[Cell]:
    """Join the halves of a cell that was split in the middle of a function."""
    copies = Counter(grade_id(cell) for cell in upload)
    cells: list[Cell] = []
    for cell in upload:
        if cells and _is_second_half(cells[-1], cell):
            name = grade_id(cell)
            # Splitting a cell in Jupyter leaves exactly two cells with its id.
            is_certain = name and name == grade_id(cells[-1]) and copies[name] == 2
            if not is_certain:
                work.fragments.append(cell["source"])  # it is a guess that these belong together
            cells[-1] = {**cells[-1], "source": f"{cells[-1]['source']}\n{cell['source']}"}
            work.notes.append("A cell that was split in the middle of a function was joined again.")
        else:
            cells.append(cell)
    return cells


def _is_second_half(first: Cell, second: Cell) -> bool:
    """Tell whether `second` continues the code of `first`, so that the two parse as one."""
    if not first["cell_type"] == second["cell_type"] == "code":
        return False
    indented = second["source"].lstrip("\n").startswith(("  ", "\t"))
    same_tag = grade_id(first) == grade_id(second)
    if indented:
        belongs = same_tag or bool(re.search(r"^\s+return\b", second["source"], re.MULTILINE))
        belongs = belongs and not second["source"].lstrip().startswith("def ")
    else:
        belongs = same_tag and bool(grade_id(first)) and statements(first["source"])[0].broken
    return belongs and not statements(f"{first['source']}\n{second['source']}")[0].broken


def _is_fragment(cell: Cell) -> bool:
    """Tell whether a cell reads like the inside of a function, and not like a cell of its own."""
    lines = [line for line in cell["source"].split("\n") if line.strip()]
    code = [line for line in lines if not line.lstrip().startswith("#")]
    if not code or not code[0].startswith(("  ", "\t")):
        return False
    if cell["cell_type"] != "code" and not _LOOKS_LIKE_CODE.search(cell["source"]):
        return False
    return not code[0].lstrip().startswith(("def ", "class ", "import ", "from "))


def _added_to_our_text(cell: Cell, ours: Cell) -> Cell:
    """Return what the student typed into one of our text cells, as a cell of their own."""
    source = cell["source"]
    our_lines = set(map(squeezed, ours["source"].split("\n")))
    lines = [line for line in source.split("\n") if squeezed(line) not in our_lines]
    new_lines = "\n".join(line for line in lines if not _is_generated(line))
    if new_lines.strip() and (cell["cell_type"] == "code" or "def " in new_lines):
        # Their code may share lines with a hint, so take away as little as possible.
        for code in (source.replace(ours["source"].strip(), ""), new_lines):
            if any(statement.binds or statement.changes for statement in statements(code)):
                return new_cell(cell["cell_type"], code, "")
    return new_cell("markdown", new_lines, "")


def _take(
    cell: Cell, our_index: int | None, after: int, template: Template, work: StudentWork
) -> None:
    """Add what the student wrote in one cell to `work`.

    `our_index` is the cell's index in the template, or None if the student added it. A piece that
    fills no answer cell is placed below the template's cell number `after`.
    """
    kind, source = cell["cell_type"], cell["source"]
    ours = None if our_index is None else template.cells[our_index]
    role = Role.FREE if our_index is None else template.roles[our_index]
    if ours and _is_untouched(source, ours, template):
        return
    if ours and ours["cell_type"] != "code":
        if role is not Role.ANSWER:
            added = _added_to_our_text(cell, ours)
            work.in_our_text.add(added["source"])
            _take(added, None, after, template, work)
        elif source.strip():
            work.pieces.append(Piece("markdown", source, after, fills=True))
        return
    if role in (Role.ANSWER, Role.FREE) and _is_fragment(cell):
        work.fragments.append(source)
    if kind != "code":
        code = _FENCE.sub("", source)
        if not ours and not _is_lost_answer(code, template, work):
            if source.strip():
                work.pieces.append(Piece("markdown", source, after))
            return
        source = code
        if role in (Role.ANSWER, Role.FREE):
            name = grade_id(ours) if ours else "with a function in it"
            work.notes.append(f"The {kind} cell {name} was read as code.")
    if role is Role.FREE and our_index is not None:
        work.present.discard(our_index)  # the student's version of a worked example replaces ours
    _take_code(source, our_index, after, template, work)


def _is_untouched(source: str, ours: Cell, template: Template) -> bool:
    """Tell whether a cell is still as we wrote it, with or without its hidden tests."""
    released = template.assignment.markers.without_hidden_tests(ours["source"])
    return source.strip() in (ours["source"].strip(), released.strip())


def _is_generated(line: str) -> bool:
    """Tell whether release may have written this line: a badge or a rubric row."""
    return is_badge(line) or line.startswith(("[![", "|"))


def _is_lost_answer(code: str, template: Template, work: StudentWork) -> bool:
    """Tell whether a text cell holds the first attempt at an exercise."""
    if "def " not in code:
        return False
    for statement in statements(code):
        for name in statement.functions & template.answer_for.keys():
            if not statement.broken and not work.has_answer(template.answer_for[name]):
                return True
    return False


def _take_code(
    source: str, our_index: int | None, after: int, template: Template, work: StudentWork
) -> None:
    """Add the student's statements in one cell to `work`, each function in its answer cell."""
    role = Role.FREE if our_index is None else template.roles[our_index]
    if _stays_as_it_is(source, our_index, template, work):
        work.pieces.append(Piece("code", source, after, fills=role is Role.ANSWER))
        return
    own = [
        statement
        for statement in _split(source, template)
        if _is_students(statement, our_index, template)
    ]
    if not any(statement.text.strip() for statement in own):
        return
    homes = _homes_of(own, our_index if role is Role.ANSWER else None, template, work)
    # Code that does not parse keeps a cell to itself, so that it takes nothing else with it.
    placed = zip(homes, own, strict=True)
    for (home, _), group in groupby(placed, key=lambda pair: (pair[0], pair[1].broken)):
        text = "\n".join(statement.text for _, statement in group).strip("\n")
        was_moved = home not in (None, our_index)
        place = after if home is None else home
        work.pieces.append(Piece("code", text, place, home is not None, was_moved))
        if was_moved:
            name = grade_id(template.cells[home or 0])
            work.notes.append(f"{name} was found outside its answer cell, and was graded.")
    if our_index is not None and role in (Role.TEST, Role.GIVEN):
        name = grade_id(template.cells[our_index])
        work.notes.append(f"Code typed into the given cell {name} was moved to a new cell.")


def _stays_as_it_is(
    source: str, our_index: int | None, template: Template, work: StudentWork
) -> bool:
    """Tell whether a cell of an ordinary notebook stays whole and in place, as with nbgrader.

    Only a function whose own answer cell was not written in is moved there.
    """
    if template.assignment.uses_pegboard:
        return False
    role = Role.FREE if our_index is None else template.roles[our_index]
    if role is not Role.FREE:
        return role is Role.ANSWER
    homes = {_answer_cell(statement, template) for statement in statements(source)}
    return homes <= {None, *work.answered}


def _homes_of(
    code: list[Statement], answer_cell: int | None, template: Template, work: StudentWork
) -> list[int | None]:
    """Return the index of the answer cell that each statement of a cell goes to, or None.

    An exercise's function goes to its own answer cell. Anything else stays where it is, if that is
    an `answer_cell`. Otherwise it goes with the next such function in its cell, or else the last.
    A variable whose answer cell is empty goes there too, unless that would change the code's order.
    """
    homes = [_answer_cell(statement, template) for statement in code]
    if answer_cell is not None:
        return [answer_cell if home is None else home for home in homes]
    latest = -1
    for index, statement in enumerate(code):
        for name in sorted(statement.binds & template.variable_for.keys()):
            place = template.variable_for[name]
            is_empty = place not in work.answered and not work.has_answer(place)
            if homes[index] is None and is_empty and place >= latest:
                homes[index] = place
        latest = max(latest, homes[index] or -1)
    function_homes = [home for home in homes if home]
    next_home = function_homes[-1] if function_homes else None
    for index in reversed(range(len(code))):
        if homes[index] is None:
            homes[index] = next_home
        else:
            next_home = homes[index]
    return homes


def _split(source: str, template: Template) -> list[Statement]:
    """Split a cell into statements. A broken cell with several exercises is split as well."""
    whole = statements(source)
    if whole[0].broken and len(whole[0].functions & template.answer_for.keys()) > 1:
        return salvaged(source)
    return list(whole)


def _is_students(statement: Statement, our_index: int | None, template: Template) -> bool:
    """Tell whether the student wrote a statement, rather than found it in the notebook."""
    if statement.calls_kit or bare(statement) in template.provided:
        return False
    if our_index is None or template.roles[our_index] not in (Role.TEST, Role.GIVEN):
        return True
    # In a locked cell, only what adds a name is the student's. The rest is an edit of ours.
    our_names = {"pegboard"}
    for ours in statements(template.cells[our_index]["source"]):
        our_names |= ours.binds
    return bool((statement.binds | statement.changes) - our_names)


def _answer_cell(statement: Statement, template: Template) -> int | None:
    """Return the index of the answer cell for a function that the statement defines, if any."""
    names = statement.functions & template.answer_for.keys()
    return min((template.answer_for[name] for name in names), default=None)
