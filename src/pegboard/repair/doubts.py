"""Lists a student for a person wherever something that they wrote may not have counted."""

from __future__ import annotations

import builtins
import re
from collections import defaultdict
from textwrap import dedent, shorten

from ..course.cells import Cell, Role, grade_id
from ..gradebook.notes import Note
from ..syntax.statements import Statement, bare, reached_from, squeezed, statements
from .examples import example_code
from .pieces import Work
from .scripts import salvaged
from .template import Template

IN_FUNCTIONS = "To be graded, code must stand in the functions that the notebook asks for."
_SHORTEST_PROGRAM = 4  # lines. Fewer are an experiment
_LONGEST_QUOTE = 200  # characters
_LOOK = "Look at the upload, and change the mark if that should count."
_LONGEST_LINE = 1000  # characters. A longer one is no code, but such as a pasted picture
_IMPORT_OF_ALL = re.compile(r"\bimport +\*")
_DEFINITION = re.compile(r"\bdef +(\w+) *\(")


def doubts_about(
    work: Work, answers: dict[str, str], cells: list[Cell], template: Template
) -> list[Note]:
    """Return a note for each doubt. `cells` are the repaired ones, without the scratch work."""
    code = [statement for source in _sources(cells) for statement in statements(source)]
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
    work: Work, answers: dict[str, str], code: list[Statement], template: Template
) -> list[Note]:
    """Find the only attempt at an exercise, or a helper of an answer, where nothing is run."""
    unanswered = template.answer_for.keys() - answers.keys()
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


def _undefined_names(work: Work, code: list[Statement]) -> set[str]:
    """Return the names that the answers need, and that none of the evaluated `code` sets."""
    defined = {name for statement in code for name in statement.binds}
    if "*" in defined:  # `from random import *` may set any name
        return set()
    used = set[str]()
    for piece in work.pieces:
        if piece.fills and piece.kind == "code":
            used.update(name for statement in statements(piece.source) for name in statement.uses)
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


def _rival_definitions(work: Work, template: Template) -> list[Note]:
    """Find an exercise that is written in different ways, not all of them in its answer cell."""
    versions = defaultdict[str, set[str]](set)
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
    return [
        Note(
            f"{name} is written in more than one way. The last that runs was graded.",
            advice,
            only_if_points_lost=True,
        )
        for name in sorted(elsewhere)
        if len(versions[name]) > 1
    ]


def _fragments(work: Work) -> list[Note]:
    """Name the first cell that looks like a part of a function, though of which is not sure."""
    if not work.fragments:
        return []
    text = f"This cell looks like a part of a function that was split: {_quote(work.fragments[0])}"
    return [Note(text, "Look whether the functions were graded as the student meant them.")]


def _blank_written_answers(work: Work, template: Template) -> list[Note]:
    """Find an answer that gets 0 for being blank, though it may stand somewhere else."""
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


def _stray_text(work: Work, template: Template) -> list[Note]:
    """Quote each new text cell that may continue a written answer, since no page shows it."""
    if not any(map(work.has_answer, template.marked_by_hand)):
        return []
    tasks = {place for place, part in enumerate(template.roles) if part is Role.TASK}
    advice = "This text stands in no answer cell, but may be part of an answer:"
    return [
        Note(advice=f"{advice} {_quote(piece.source)}")
        for piece in work.pieces
        if piece.kind != "code" and not piece.fills
        if piece.place not in tasks and piece.source not in work.in_our_text
        if not any(squeezed(piece.source) in ours for ours in template.by_text)
    ]


def _quote(source: str) -> str:
    return shorten(source, _LONGEST_QUOTE, placeholder=" ...")


def _programs_without_functions(
    work: Work, answers: dict[str, str], template: Template
) -> list[Note]:
    """Find a program that stands in place of a function, or of all of them: it would get 0."""

    def is_program(sources: list[str]) -> bool:
        code = (statement for source in sources for statement in statements(source))
        own = (statement.text for statement in code if _is_own_top_level_code(statement, template))
        lines = (line.strip() for text in own for line in text.split("\n"))
        return sum(bool(line) and line[0] != "#" for line in lines) >= _SHORTEST_PROGRAM

    pieces = [piece for piece in work.pieces if piece.kind == "code"]
    for name, place in template.answer_for.items():
        in_its_cell = [piece.source for piece in pieces if piece.fills and piece.place == place]
        if answers.keys().isdisjoint(template.functions_of(place)) and is_program(in_its_cell):
            text = f"The code in the cell for {name} stands outside that function."
            return [Note(f"{text} {IN_FUNCTIONS}")]
    anywhere = [piece.source for piece in pieces] + _sources(work.scratch)
    if template.answer_for and not answers and is_program(anywhere):
        text = "There is code, but none of it stands in an exercise's function."
        return [Note(f"{text} {IN_FUNCTIONS}")]
    return []


def _is_own_top_level_code(statement: Statement, template: Template) -> bool:
    is_trial = not statement.uses.isdisjoint(template.answer_for)
    is_ours = statement.calls_kit or bare(statement) in example_code(template) | template.provided
    is_code = bool(statement.uses or statement.binds) and not statement.is_import
    return is_code and not (statement.functions or is_trial or is_ours)
