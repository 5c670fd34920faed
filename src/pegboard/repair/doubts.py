"""Flags a submission for the instructor when something the student wrote may not have counted.

Each private function here looks for one kind of doubt, and `doubts_about` runs them all.
"""

from __future__ import annotations

import builtins
import re
from collections import defaultdict
from textwrap import dedent, shorten

from ..course.cells import Cell, Role, grade_id
from ..gradebook.notes import Note
from ..syntax.statements import Statement, bare, reached_from, squeezed, statements
from .examples import example_code
from .pieces import StudentWork, code_of
from .scripts import salvaged
from .template import Template

IN_FUNCTIONS = "To be graded, code must stand in the functions that the notebook asks for."
_SHORTEST_PROGRAM = 4  # lines. Fewer are an experiment
_LONGEST_QUOTE = 200  # characters
_LOOK = "Look at the upload, and change the mark if that should count."
_LONGEST_LINE = 1000  # characters. A longer one is not code: perhaps a pasted picture
_IMPORT_OF_ALL = re.compile(r"\bimport +\*")
_DEFINITION = re.compile(r"\bdef +(\w+) *\(")


def doubts_about(
    work: StudentWork, answers: dict[str, str], cells: list[Cell], template: Template
) -> list[Note]:
    """Return a note for each doubt. `cells` are the repaired ones, without the scratch work."""
    code = code_of(cells)
    unused = _needed_but_not_run(work, answers, code, template)
    doubts = [
        *(unused or _programs_without_functions(work, answers, template)),
        *_rival_definitions(work, template),
        *_fragments(work),
        *_blank_written_answers(work, template),
        *_stray_text(work, template),
    ]
    if work.is_scratch_mixed_up:
        text = "Cells of the assignment stand among your own under {}. Yours were not evaluated."
        doubts.append(Note(text.format(template.scratch_title), _LOOK))
    return [doubt.flagged() for doubt in doubts]


def _sources(cells: list[Cell]) -> list[str]:
    return [cell["source"] for cell in cells if cell["cell_type"] == "code"]


def _needed_but_not_run(
    work: StudentWork, answers: dict[str, str], code: list[Statement], template: Template
) -> list[Note]:
    """Flag code that is needed but is not run, since it is in Scratch Work or a text cell.

    That is the only attempt at an exercise, or a helper that an answer uses.
    """
    unanswered = template.answer_for.keys() - answers.keys()
    unanswered |= template.variable_for.keys() - {name for line in code for name in line.binds}
    undefined = _undefined_names(work, code)
    not_run = [(f"under {template.scratch_title}", cell["source"]) for cell in work.scratch]
    not_run += [("in a text cell", piece.source) for piece in work.pieces if piece.kind != "code"]
    doubts = []
    for where, source in not_run:
        if undefined and _IMPORT_OF_ALL.search(source):
            doubts.append(Note(advice=f"An answer may need the `import *` that stands {where}."))
        if not any(name in source for name in unanswered | undefined):
            continue
        for name in sorted(_names_defined_in(source, template)):
            if name in unanswered:
                text = f"The only attempt at {name} stands {where}, which is not evaluated."
                doubts.append(Note(text))
            elif name in undefined:
                text = f"Your code uses {name}, which is set only {where}. That is not evaluated."
                doubts.append(Note(text, _LOOK))
    return doubts


def _undefined_names(work: StudentWork, code: list[Statement]) -> set[str]:
    """Return the names that the answers need, and that none of the evaluated `code` sets."""
    defined = {name for statement in code for name in statement.binds}
    if "*" in defined:  # `from random import *` may set any name
        return set()
    used: set[str] = set()
    for piece in work.pieces:
        if piece.fills and piece.kind == "code":
            for statement in statements(piece.source):
                used |= statement.uses
    return reached_from(used, code) - defined - vars(builtins).keys()


def _names_defined_in(source: str, template: Template) -> set[str]:
    """Return the names that the student's code in a cell sets, even if text surrounds it."""
    source = "\n".join(line for line in source.split("\n") if len(line) <= _LONGEST_LINE)
    names: set[str] = set()
    for statement in salvaged(dedent(source)):
        if bare(statement) not in template.provided:
            names |= statement.binds | statement.functions
            if statement.broken:
                names.update(_DEFINITION.findall(statement.text))
    return names


def _rival_definitions(work: StudentWork, template: Template) -> list[Note]:
    """Flag a function that has different versions, one of them outside its answer cell."""
    versions: dict[str, set[str]] = defaultdict(set)
    elsewhere = set()
    for piece in work.pieces:
        if not (piece.fills and piece.kind == "code"):
            continue
        for statement in statements(piece.source):
            for name in statement.functions & template.answer_for.keys():
                versions[name].add(bare(statement))
                if piece.was_moved:
                    elsewhere.add(name)
    advice = "Look at the upload, and change the mark if another one is the student's answer."
    doubts = []
    for name in sorted(elsewhere):
        if len(versions[name]) > 1:
            text = f"{name} is written in more than one way. The last that runs was graded."
            doubts.append(Note(text, advice, only_if_points_lost=True))
    return doubts


def _fragments(work: StudentWork) -> list[Note]:
    """Flag the first cell that looks like a part of a function that was split across cells."""
    if not work.fragments:
        return []
    text = f"This cell looks like a part of a function that was split: {_quote(work.fragments[0])}"
    return [Note(text, "Look whether the functions were graded as the student meant them.")]


def _blank_written_answers(work: StudentWork, template: Template) -> list[Note]:
    """Flag a written answer that is blank, when the student may have typed it elsewhere."""
    elsewhere = [piece.source for piece in work.pieces if not piece.fills]
    elsewhere += [cell["source"] for cell in work.scratch]
    doubts = []
    for place in template.marked_by_hand:
        if work.has_answer(place):
            continue
        name = grade_id(template.cells[place])
        if place not in work.present:
            doubts.append(Note(f"The answer cell {name} was not found.", _LOOK))
        elif elsewhere:
            advice = f"The answer may stand in another cell, such as: {_quote(elsewhere[0])}"
            doubts.append(Note(f"The answer cell {name} is blank.", advice))
    return doubts


def _stray_text(work: StudentWork, template: Template) -> list[Note]:
    """Quote each new text cell that may continue a written answer, since no page shows it."""
    if not any(map(work.has_answer, template.marked_by_hand)):
        return []
    tasks = {place for place, role in enumerate(template.roles) if role is Role.TASK}
    advice = "This text stands in no answer cell, but may be part of an answer:"
    doubts = []
    for piece in work.pieces:
        if piece.kind == "code" or piece.fills:
            continue
        if piece.place in tasks or piece.source in work.in_our_text:
            continue
        is_copy_of_our_text = any(squeezed(piece.source) in ours for ours in template.by_text)
        if not is_copy_of_our_text:
            doubts.append(Note(advice=f"{advice} {_quote(piece.source)}"))
    return doubts


def _quote(source: str) -> str:
    return shorten(source, _LONGEST_QUOTE, placeholder=" ...")


def _programs_without_functions(
    work: StudentWork, answers: dict[str, str], template: Template
) -> list[Note]:
    """Flag a program that was written at the top level, not in the functions: it would get 0."""
    pieces = [piece for piece in work.pieces if piece.kind == "code"]
    for name, place in template.answer_for.items():
        in_its_cell = [piece.source for piece in pieces if piece.fills and piece.place == place]
        is_answered = not answers.keys().isdisjoint(template.functions_of(place))
        if not is_answered and _is_program(in_its_cell, template):
            text = f"The code in the cell for {name} stands outside that function."
            return [Note(f"{text} {IN_FUNCTIONS}")]
    anywhere = [piece.source for piece in pieces] + _sources(work.scratch)
    if template.answer_for and not answers and _is_program(anywhere, template):
        text = "There is code, but none of it stands in an exercise's function."
        return [Note(f"{text} {IN_FUNCTIONS}")]
    return []


def _is_program(sources: list[str], template: Template) -> bool:
    """Tell whether cells hold enough top-level code of the student's to be a program."""
    lines = []
    for source in sources:
        for statement in statements(source):
            if _is_own_top_level_code(statement, template):
                lines += [line.strip() for line in statement.text.split("\n")]
    code_lines = [line for line in lines if line and not line.startswith("#")]
    return len(code_lines) >= _SHORTEST_PROGRAM


def _is_own_top_level_code(statement: Statement, template: Template) -> bool:
    """Tell whether the student wrote this, and it is no definition, import or trial call."""
    is_trial = not statement.uses.isdisjoint(template.answer_for)
    is_ours = statement.calls_kit or bare(statement) in example_code(template) | template.provided
    is_code = bool(statement.uses or statement.binds) and not statement.is_import
    return is_code and not (statement.functions or is_trial or is_ours)
