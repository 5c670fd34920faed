"""Takes the student's own code and text out of an upload, and finds the place for each piece."""

from __future__ import annotations

import re
from collections import Counter
from itertools import groupby

from ..course.cells import Cell, Role, grade_id, is_set_up, new_cell, without_hidden_tests
from ..release.colab import is_badge
from ..syntax.statements import Statement, bare, squeezed, statements
from .pieces import Piece, Work
from .scratch import set_scratch_aside
from .scripts import salvaged
from .template import Template

COPIED = "# Copied here for grading from another place in this notebook."
_LOOKS_LIKE_CODE = re.compile(r"=|\w\(|:$|^\s*(return|break|continue)\b", re.MULTILINE)
_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*\n?", re.MULTILINE)


def take_apart(upload: list[Cell], template: Template) -> Work:
    """Return all that is the student's in an upload, each piece with its place."""
    work = Work()
    upload = _rejoined(upload, work)
    cells, work.scratch, work.is_scratch_mixed_up = set_scratch_aside(upload, template)
    work.fragments += [cell["source"] for cell in work.scratch if _is_fragment(cell)]
    tags = Counter(grade_id(cell) for cell in cells)
    work.notes += [
        f"The cell {name} was there {count} times; the last definition counts."
        for name, count in tags.items()
        if count > 1 and name in template.by_grade_id
    ]
    untagged = not any(name in template.by_grade_id for name in tags)
    after, altered = -1, []
    for cell in cells:
        if cell["source"].startswith(COPIED):
            continue
        known = template.index_of(cell)
        if known is not None:
            suspects = []
            if known < after:
                suspects = [known, after]
            elif _is_edited(cell, known, template):
                suspects = [known]
            locked = (i for i in suspects if template.roles[i] in (Role.TEST, Role.GIVEN))
            altered += [grade_id(template.cells[index]) for index in locked]
            after = known
            work.present.add(known)
        start = len(work.pieces)
        # Without a cell of ours above it, code goes just before the first exercise.
        _take(cell, known, template.first_answer - 1 if after < 0 else after, template, work)
        if known is None and len(work.pieces) > start:
            after = work.pieces[-1].place
    if altered:
        names = ", ".join(dict.fromkeys(altered))
        work.notes.append(f"These given cells differed from ours, so ours were used: {names}.")
    if untagged:
        work.notes = [
            "The answers were not in the notebook's own cells, so they were found by their names."
        ]
    return work


def _is_edited(cell: Cell, known: int, template: Template) -> bool:
    """Tell whether a cell was changed. The set-up cell does not count: release rewrites it."""
    ours = template.cells[known]
    return not (_is_untouched(cell["source"], ours) or is_set_up(ours))


def _rejoined(upload: list[Cell], work: Work) -> list[Cell]:
    """Join the halves of a cell that was split in the middle of a function."""
    copies = Counter(grade_id(cell) for cell in upload)
    cells: list[Cell] = []
    for cell in upload:
        if cells and _is_second_half(cells[-1], cell):
            name = grade_id(cell)
            if not (name and name == grade_id(cells[-1]) and copies[name] == 2):
                work.fragments.append(cell["source"])  # it is a guess that these belong together
            cells[-1] = {**cells[-1], "source": f"{cells[-1]['source']}\n{cell['source']}"}
            work.notes.append("A cell that was split in the middle of a function was joined again.")
        else:
            cells.append(cell)
    return cells


def _is_second_half(first: Cell, second: Cell) -> bool:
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


def _take(cell: Cell, known: int | None, after: int, template: Template, work: Work) -> None:
    """Add what is the student's in one cell to `work`."""
    kind, source = cell["cell_type"], cell["source"]
    ours = None if known is None else template.cells[known]
    part = Role.FREE if known is None else template.roles[known]
    if ours and _is_untouched(source, ours):
        return
    if ours and ours["cell_type"] != "code":
        if part is not Role.ANSWER:
            added = _added_to_our_text(cell, ours)
            work.in_our_text.add(added["source"])
            _take(added, None, after, template, work)
        elif source.strip():
            work.pieces.append(Piece("markdown", source, after, fills=True))
        return
    if part in (Role.ANSWER, Role.FREE) and _is_fragment(cell):
        work.fragments.append(source)
    if kind != "code":
        code = _FENCE.sub("", source)
        if not ours and not _is_lost_answer(code, template, work):
            if source.strip():
                work.pieces.append(Piece("markdown", source, after))
            return
        source = code
        if part in (Role.ANSWER, Role.FREE):
            name = grade_id(ours) if ours else "with a function in it"
            work.notes.append(f"The {kind} cell {name} was read as code.")
    if part is Role.FREE and known is not None:
        work.present.discard(known)  # the student's version of a worked example replaces ours
    _take_code(source, known, after, template, work)


def _is_untouched(source: str, ours: Cell) -> bool:
    return source.strip() in (ours["source"].strip(), without_hidden_tests(ours["source"]).strip())


def _is_generated(line: str) -> bool:
    """Tell whether release may have written this line: a badge or a rubric row."""
    return is_badge(line) or line.startswith(("[![", "|"))


def _is_lost_answer(code: str, template: Template, work: Work) -> bool:
    """Tell whether a text cell holds the first attempt at an exercise."""
    if "def " not in code:
        return False
    return any(
        not each.broken and not work.has_answer(template.answer_for[name])
        for each in statements(code)
        for name in each.functions & template.answer_for.keys()
    )


def _take_code(source: str, known: int | None, after: int, template: Template, work: Work) -> None:
    part = Role.FREE if known is None else template.roles[known]
    own = [each for each in _split(source, template) if _is_students(each, known, template)]
    if not any(each.text.strip() for each in own):
        return
    homes = [_answer_cell(each, template) for each in own]
    # Anything else stays in its answer cell, or goes with the next function in its cell.
    home = known if part is Role.ANSWER else next(filter(None, reversed(homes)), None)
    for index in reversed(range(len(own))):
        if homes[index] is None:
            homes[index] = home
        elif part is not Role.ANSWER:
            home = homes[index]
    # Code that does not parse keeps a cell to itself, so that it takes nothing else with it.
    placed = zip(homes, own, strict=True)
    for (home, _), group in groupby(placed, key=lambda pair: (pair[0], pair[1].broken)):
        text = "\n".join(each.text for _, each in group).strip("\n")
        was_moved = home not in (None, known)
        place = after if home is None else home
        work.pieces.append(Piece("code", text, place, home is not None, was_moved))
        if was_moved:
            name = grade_id(template.cells[home or 0])
            work.notes.append(f"{name} was found outside its answer cell, and was graded.")
    if known is not None and part in (Role.TEST, Role.GIVEN):
        name = grade_id(template.cells[known])
        work.notes.append(f"Code typed into the given cell {name} was moved to a new cell.")


def _split(source: str, template: Template) -> list[Statement]:
    whole = statements(source)
    if whole[0].broken and len(whole[0].functions & template.answer_for.keys()) > 1:
        return salvaged(source)
    return list(whole)


def _is_students(statement: Statement, known: int | None, template: Template) -> bool:
    if statement.calls_kit or bare(statement) in template.provided:
        return False
    if known is None or template.roles[known] not in (Role.TEST, Role.GIVEN):
        return True
    # In a locked cell, only what adds a name is the student's. The rest is an edit of ours.
    ours = statements(template.cells[known]["source"])
    touched = statement.binds | statement.changes
    return bool(touched - {"pegboard", *(name for each in ours for name in each.binds)})


def _answer_cell(statement: Statement, template: Template) -> int | None:
    names = statement.functions & template.answer_for.keys()
    return min((template.answer_for[name] for name in names), default=None)
