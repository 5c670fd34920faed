"""Compares the calls and transcripts in a notebook's text with what the solution does.

Students write to the text, so one that an edit has left behind costs them marks. Only what can be
tried is compared: not prose, and not a function that uses chance.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from ..course.cells import Cell, Role, grade_id, role
from ..course.tags import HINT
from ..kit.explanations import call_text, how_it_ended
from ..kit.failures import ANY_VALUE
from ..kit.transcripts import ANY_TEXT, essence, first_difference
from ..kit.values import same
from ..kit.workspace import Outcome, ProblemKind, Request
from ..marking.accidents import is_rearranged, shows_the_same
from ..marking.stand_ins import StandIns
from ..syntax.statements import parse, statements
from .stated_calls import StatedCall, stated_calls

NOT_COMPARED = "not-compared"  # the tag of a text cell that is left alone
_BLOCK = re.compile(r"(?ms)^```(\w*)\n(.*?)^```")
_SIMILAR = 0.7  # a block whose first line is this much like the solution's is meant to be its own


def faults_in_text(stand_ins: StandIns, cells: list[Cell]) -> list[str]:
    """Describe each call or transcript of the text that the solution does not bear out."""
    functions = [name for name in stand_ins.def_lines if _can_be_tried(name, stand_ins)]
    faults = []
    for index, cell in enumerate(cells):
        if HINT.fits(cell) or NOT_COMPARED in cell["metadata"].get("tags", []):
            continue
        text = _text_of(cell)
        for call in stated_calls(text, functions):
            faults.append(_fault_in_call(call, stand_ins))
        for call, block, is_named in _transcripts(text, functions, _next_exercise(cells[index:])):
            faults.append(_fault_in_transcript(call, block, is_named, stand_ins))
    return list(dict.fromkeys(fault for fault in faults if fault))


def _can_be_tried(name: str, stand_ins: StandIns) -> bool:
    """Tell whether a function has a solution that does the same each time."""
    uses_chance = re.search(r"\b(random|secrets|time|datetime)\b", stand_ins.source((name,)))
    return name not in stand_ins.unsolved and not uses_chance


def _text_of(cell: Cell) -> str:
    """Return what students read in a text cell, or in the docstrings of an answer cell."""
    if cell["cell_type"] == "markdown":
        return "" if role(cell) is Role.ANSWER else str(cell["source"])
    docstrings = []
    if cell["cell_type"] == "code" and role(cell) is Role.ANSWER:
        for statement in statements(cell["source"]):
            if statement.functions and not statement.broken:
                definition = parse(statement.text)[0].body[0]
                if isinstance(definition, ast.FunctionDef):
                    docstrings.append(ast.get_docstring(definition) or "")
    return "\n".join(docstrings)


def _next_exercise(cells: list[Cell]) -> str:
    """Return the exercise that the first cell leads up to, unless a new section comes first."""
    for index, cell in enumerate(cells):
        if role(cell) is Role.ANSWER:
            return grade_id(cell)
        if index and cell["cell_type"] == "markdown" and cell["source"].startswith("#"):
            break  # such a transcript may be of the finished program
    return ""


def _fault_in_call(call: StatedCall, stand_ins: StandIns) -> str:
    if call.returns is ANY_VALUE:
        return ""
    request = Request(call.function, [call.arguments])
    (outcome,) = stand_ins.solution.run(request)
    claim = f"the text says that {call_text(call.function, call.arguments)} gives {call.returns!r}"
    if problem := outcome.problem:
        if problem.kind is ProblemKind.WAITING or problem.is_a(FileNotFoundError):
            return ""  # it depends on answers or on a file, which the sentence does not give
        return f"{claim}, but the solution {how_it_ended(problem)}"
    is_printed = outcome.value is None and essence(outcome.transcript) == essence(str(call.returns))
    if same(outcome.value, call.returns) or is_printed:
        return ""
    (twin,) = stand_ins.solution.run_backwards(request, True)
    if is_rearranged(call.returns, outcome.value, twin.value):
        return ""
    return f"{claim}, but the solution returns {outcome.value!r}"


def _transcripts(
    text: str, functions: list[str], exercise: str
) -> Iterator[tuple[StatedCall, str, bool]]:
    """Yield each block of plain text, with the call that it may be the transcript of.

    That is the one which the paragraph above it names, or the next exercise with no arguments.
    The third item tells whether it was named.
    """
    for block in _BLOCK.finditer(text):
        if block[1] not in ("", "text") or not block[2].strip():
            continue
        if any(stated_calls(block[2], functions)):
            continue  # a list of calls
        paragraph = text[: block.start()].rstrip().rpartition("\n\n")[2]
        calls = [] if "```" in paragraph else list(stated_calls(paragraph, functions))
        if calls:
            yield calls[-1], block[2], True
        if exercise in functions and exercise not in [call.function for call in calls]:
            yield StatedCall(exercise, (), ANY_VALUE), block[2], False


def _fault_in_transcript(call: StatedCall, block: str, is_named: bool, stand_ins: StandIns) -> str:
    reader = _Reader(block)
    request = Request(call.function, [call.arguments], reader.answer)
    (outcome,) = stand_ins.solution.run(request)
    if not _is_about(reader.lines, outcome, is_named):
        return ""
    stated = "\n".join(reader.lines)
    difference = first_difference(stated, outcome.transcript)
    if difference is None:
        return ""
    if not outcome.typed:
        (twin,) = stand_ins.solution.run_backwards(request._replace(player=()), True)
        if shows_the_same(stated, outcome.transcript, twin.transcript, exact=False):
            return ""
    in_text = f"has {difference.expected!r}" if difference.expected else "ends"
    in_solution = f"shows {difference.got!r}" if difference.got else "shows nothing more"
    name = call_text(call.function, call.arguments)
    return f"the text's transcript of {name} {in_text} where the solution {in_solution}"


def _is_about(lines: list[str], outcome: Outcome, is_named: bool) -> bool:
    """Tell whether a block is meant as this call's transcript, and not as a file or an excerpt."""
    shown = outcome.transcript.strip()
    if not shown or (outcome.problem and outcome.problem.is_a(FileNotFoundError)):
        return False
    ours = essence(shown.partition("\n")[0].partition("«")[0])
    theirs = essence(lines[0].partition("«")[0])
    return is_named or SequenceMatcher(None, ours, theirs).ratio() >= _SIMILAR


class _Reader:
    """Plays a transcript of the text: it types what follows each prompt, and marks it «so»."""

    def __init__(self, block: str) -> None:
        # A line in brackets, such as "(your own message)", stands for any text.
        self.lines = re.sub(r"(?m)^\([a-z][^()]*\)$", ANY_TEXT, block.strip("\n")).split("\n")
        self._next = 0

    def answer(self, transcript: str) -> str | None:
        prompt = transcript.rpartition("\n")[2].strip()
        for index in range(self._next, len(self.lines)):
            line = self.lines[index].strip()
            if prompt and "«" not in line and line.startswith(prompt):
                line = self.lines[index] = f"{prompt} «{line.removeprefix(prompt).strip()}»"
            if typed := re.search("«(.*)»", line):
                self._next = index + 1
                return typed[1]
        if not prompt:  # it printed its question, so nothing tells what was typed
            self.lines = [*self.lines[:1], ANY_TEXT]
        return None
