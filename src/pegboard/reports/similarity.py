"""Finds pairs of submissions that are unusually alike. That is a reason to look, never proof.

An answer is reduced to its syntax tree, without names and comments, and cut into short
overlapping runs. What came with the notebook is dropped. Agreeing on an answer then counts by
how surprising that is in this class: little if many wrote it so, much if nobody else did.
"""

from __future__ import annotations

import ast
import builtins
import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from ..course.assignment import Assignment
from ..course.cells import Role, role
from ..course.notebooks import solutions
from ..gradebook.record import CellKind, Record
from ..syntax.statements import parse, statements

_RUN = 14  # nodes of the tree: about two lines
_FULL_SIZE = 15  # runs. A shorter answer counts for less.
_RARE = 4  # students who have a run
_COMMON = 10  # students who agree on nearly all answers
_LEAST_SHARE = 0.25  # of two answers' rare runs. Sharing fewer counts as a difference
_TOO_MANY_ANSWERS = 20  # to go through their selections
_COST_OF_A_DIFFERENCE = 1.0
_LONG_ENOUGH = 100  # runs. Many would write a shorter solution just as it is
_NEARLY_ALL = 0.85
_ATTRIBUTION = re.compile(
    r"\b(help(ed)?|thanks? to|credit|worked with|together with|discussed|based on|adapted|copied"
    r"|source|chatgpt|copilot|claude|gemini|stack ?overflow|tutor|https?:)",
    re.IGNORECASE,
)


Runs = frozenset[int]  # the hashes of an answer's runs


@dataclass(frozen=True)
class OwnCode:
    """What one student wrote, ready to be compared."""

    code: dict[str, str]  # by answer cell; the student's other cells are under ""
    attributions: list[str]  # remarks that seem to say where help came from
    runs: dict[str, Runs]  # of each answer, less those of the starter code


@dataclass(frozen=True)
class Pair:
    students: tuple[str, str]
    surprise: float  # the logarithm of how unlikely it is by chance, roughly
    cells: list[str]  # those in which they are alike, the most surprising first


class Comparer:
    """Compares the submissions of one assignment: `prepare` each, then ask which are `alike`."""

    def __init__(self, assignment: Assignment) -> None:
        code_cells = [cell for cell in assignment.cells if cell["cell_type"] == "code"]
        self._our_texts = {cell["source"] for cell in assignment.cells}

        fixed_names = set(dir(builtins))  # a copier cannot rename these
        for cell in code_cells:
            if role(cell) is not Role.FREE:
                for statement in statements(cell["source"]):
                    fixed_names |= statement.binds
        self._fixed_names = frozenset(fixed_names)

        self._starter: Runs = frozenset()
        for cell in code_cells:
            stub = assignment.markers.replace_solutions(cell["source"], "pass")
            self._starter |= _runs(stub, self._fixed_names)
        self._reference = self._runs_of(solutions(assignment))

    def prepare(self, record: Record) -> OwnCode:
        code: dict[str, str] = defaultdict(str)
        prose = []
        for cell in record.cells:
            is_own = cell.kind is CellKind.OWN and cell.text not in self._our_texts
            if cell.is_code and (is_own or cell.kind is CellKind.ANSWER):
                code[cell.name] += cell.text + "\n"
            elif not cell.is_code and cell.kind in (CellKind.OWN, CellKind.SCRATCH):
                prose += cell.text.split("\n")

        comments = re.findall("#(.*)", "".join(code.values()))
        attributions = [
            line.strip()[:300] for line in comments + prose if _ATTRIBUTION.search(line)
        ]
        return OwnCode(dict(code), attributions[:5], self._runs_of(code))

    def is_like_the_reference(self, student: OwnCode) -> bool:
        """Tell whether nearly all answers are the solution's, but for names and comments."""
        ours: set[int] = set()
        theirs: set[int] = set()
        for name, runs in self._reference.items():
            ours |= runs
            theirs |= student.runs.get(name, frozenset())
        return len(ours) >= _LONG_ENOUGH and len(ours & theirs) >= _NEARLY_ALL * len(ours | theirs)

    def alike(self, students: Mapping[str, OwnCode], most: int = 20) -> list[Pair]:
        """Return the pairs that are more alike than one would expect of any pair in the class."""
        answers = _AllAnswers({student: code.runs for student, code in students.items()})
        number_of_pairs = len(students) ** 2 / 2
        by_chance = math.log(max(20, number_of_pairs))
        striking = []
        for first, second in answers.candidates():
            pair = answers.compare(first, second)
            if pair.surprise > by_chance:
                striking.append(pair)
        return heapq.nlargest(most, striking, key=lambda pair: (pair.surprise, pair.students))

    def _runs_of(self, code: Mapping[str, str]) -> dict[str, Runs]:
        """Return the runs of each answer that has any beyond the starter code's."""
        answers = {}
        for name, text in code.items():
            if runs := _runs(text, self._fixed_names) - self._starter:
                answers[name] = runs
        return answers


class _AllAnswers:
    """The answers of a whole class, with how common each answer and each run is."""

    def __init__(self, answers: Mapping[str, Mapping[str, Runs]]) -> None:
        self._answers = answers
        self._same_answer: Counter[tuple[str, Runs]] = Counter()
        self._same_run: Counter[int] = Counter()
        for own_answers in answers.values():
            for name, runs in own_answers.items():
                self._same_answer[name, runs] += 1
                self._same_run.update(runs)

    def candidates(self) -> set[tuple[str, str]]:
        """Pair those who share a rare run, or all but two of their answers.

        No other pair can stand out, and comparing all pairs would be slow.
        """
        sharing: dict[object, list[str]] = defaultdict(list)
        for student, own_answers in self._answers.items():
            keys: set[object] = set(_most_of([hash(answer) for answer in own_answers.items()]))
            for runs in own_answers.values():
                keys |= self._rare(runs)
            for key in keys:
                sharing[key].append(student)

        pairs: set[tuple[str, str]] = set()
        for students in set(map(tuple, sharing.values())):
            if len(students) <= _COMMON:
                pairs.update(combinations(students, 2))
        return pairs

    def compare(self, first: str, second: str) -> Pair:
        ours, theirs = self._answers[first], self._answers[second]
        surprises, differences = {}, 0
        for name in ours:
            if name not in theirs:
                continue
            if surprise := self._surprise(name, ours[name], theirs[name]):
                surprises[name] = surprise
            else:
                differences += 1
        total = sum(surprises.values()) - _COST_OF_A_DIFFERENCE * differences
        return Pair((first, second), total, sorted(surprises, key=lambda name: -surprises[name]))

    def _surprise(self, name: str, ours: Runs, theirs: Runs) -> float:
        """Return the logarithm of how unlikely it is that two answers agree this far."""
        other_students = len(self._answers) - 1
        if ours == theirs:
            weight = min(1, len(ours) / _FULL_SIZE)
            return weight * math.log(other_students / (self._same_answer[name, ours] - 1))
        our_rare, their_rare = self._rare(ours), self._rare(theirs)
        share = len(our_rare & their_rare) / max(_FULL_SIZE, len(our_rare), len(their_rare))
        return share * math.log(other_students) if share > _LEAST_SHARE else 0

    def _rare(self, runs: Runs) -> set[int]:
        return {run for run in runs if self._same_run[run] <= _RARE}


def _most_of(answers: list[int]) -> Iterator[tuple[int, ...]]:
    """Yield each selection of two or more answers that leaves out two at most."""
    if len(answers) < _TOO_MANY_ANSWERS:
        for size in range(max(2, len(answers) - 2), len(answers) + 1):
            yield from combinations(answers, size)


@lru_cache(maxsize=2048)
def _runs(source: str, fixed_names: frozenset[str]) -> Runs:
    """Hash every stretch of `_RUN` tokens in each statement. Code with a syntax error has none."""
    runs = set()
    try:
        for statement in parse(source)[0].body:
            tokens = tuple(_tokens(statement, fixed_names))
            for start in range(len(tokens) - _RUN + 1):
                runs.add(hash(tokens[start : start + _RUN]))
    except (SyntaxError, RecursionError):
        return frozenset()
    return frozenset(runs)


def _tokens(node: ast.AST, fixed: frozenset[str]) -> Iterator[str]:
    """Walk the tree, leaving out what a copier would change: names, comments and docstrings."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Load() | ast.Store():
            return
        case ast.Name(name):
            yield name if name in fixed else "name"
        case ast.Constant(value):
            yield re.sub(r"\W", "", value.lower()) if isinstance(value, str) else repr(value)[:20]
        case ast.Attribute(attr=name):
            yield name
        case _:
            yield type(node).__name__
    for child in ast.iter_child_nodes(node):
        yield from _tokens(child, fixed)
