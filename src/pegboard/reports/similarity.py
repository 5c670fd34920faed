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
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from ..course.assignment import Assignment
from ..course.cells import Cell, Role, evaluated, grade_id, role
from ..course.notebooks import solutions
from ..syntax.statements import parse, statements

_RUN = 14  # nodes of the tree: about two lines
_FULL_SIZE = 15  # runs. A shorter answer counts for less.
_RARE = 4  # students who have a run
_COMMON = 10  # students who agree on nearly all answers
_COST_OF_A_DIFFERENCE = 1.0
_LONG_ENOUGH = 100  # runs. Many would write a shorter solution just as it is
_NEARLY_ALL = 0.85
_ATTRIBUTION = re.compile(
    r"\b(help(ed)?|thanks? to|credit|worked with|together with|discussed|based on|adapted|copied"
    r"|source|chatgpt|copilot|claude|gemini|stack ?overflow|tutor|https?:)",
    re.IGNORECASE,
)
_SOLUTION = re.compile(r"(?s)### BEGIN SOLUTION.*?### END SOLUTION")


@dataclass(frozen=True)
class Work:
    code: dict[str, str]  # by answer cell; the student's other cells are under ""
    attributions: list[str]
    runs: dict[str, frozenset[int]]  # of each answer, less the starter's


@dataclass(frozen=True)
class Pair:
    students: tuple[str, str]
    surprise: float  # the logarithm of how unlikely it is by chance, roughly
    cells: list[str]  # those in which they are alike, the most surprising first


class Comparer:
    def __init__(self, assignment: Assignment) -> None:
        code = [cell for cell in assignment.cells if cell["cell_type"] == "code"]
        self._ours = {cell["source"] for cell in assignment.cells}
        self._fixed = frozenset(dir(builtins)).union(
            *(
                each.binds
                for cell in code
                if role(cell) is not Role.FREE
                for each in statements(cell["source"])
            )
        )
        starters = (_SOLUTION.sub("pass", cell["source"]) for cell in code)
        self._starter = frozenset().union(*(_runs(text, self._fixed) for text in starters))
        self._reference = self._runs_of(solutions(assignment))

    def _runs_of(self, code: Mapping[str, str]) -> dict[str, frozenset[int]]:
        found = ((name, _runs(text, self._fixed) - self._starter) for name, text in code.items())
        return {name: runs for name, runs in found if runs}

    def is_like_the_reference(self, work: Work) -> bool:
        """Tell whether nearly all answers are the solution's, but for names and comments."""
        ours, theirs = (
            frozenset().union(*(runs.get(name, ()) for name in self._reference))
            for runs in (self._reference, work.runs)
        )
        return len(ours) >= _LONG_ENOUGH and len(ours & theirs) >= _NEARLY_ALL * len(ours | theirs)

    def work_in(self, cells: list[Cell]) -> Work:
        own = [cell for cell in cells if role(cell) in (Role.ANSWER, Role.FREE)]
        code: dict[str, str] = defaultdict(str)
        for cell in evaluated(own):
            if role(cell) is Role.ANSWER or cell["source"] not in self._ours:
                code[grade_id(cell)] += cell["source"] + "\n"
        remarks = [line for text in code.values() for line in re.findall("#(.*)", text)]
        texts = (
            c["source"]
            for c in own
            if c["cell_type"] != "code" and c.get("id", "").startswith("student-")
        )
        remarks += [line for text in texts for line in text.split("\n")]
        attributions = [line.strip()[:300] for line in remarks if _ATTRIBUTION.search(line)]
        return Work(dict(code), attributions[:5], self._runs_of(code))

    def alike(self, works: Mapping[str, Work], most: int = 20) -> list[Pair]:
        """Return the pairs that are more alike than one would expect of any pair in the class."""
        group = _Class({student: work.runs for student, work in works.items()})
        by_chance = math.log(max(20, len(works) ** 2 / 2))
        pairs = (group.compare(*students) for students in group.candidates())
        striking = (pair for pair in pairs if pair.surprise > by_chance)
        return heapq.nlargest(most, striking, key=lambda pair: (pair.surprise, pair.students))


class _Class:
    def __init__(self, answers: Mapping[str, Mapping[str, frozenset[int]]]) -> None:
        self._answers = answers
        self._same = Counter(form for own in answers.values() for form in own.items())
        self._holders = Counter(
            run for own in answers.values() for each in own.values() for run in each
        )

    def candidates(self) -> set[tuple[str, str]]:
        """Pair those who share a rare run, or all but two of their answers. No others stand out."""
        groups: dict[object, list[str]] = defaultdict(list)
        for student, own in self._answers.items():
            forms = [hash(form) for form in own.items()]
            sizes = range(max(2, len(forms) - 2), len(forms) + 1) if len(forms) < 20 else ()
            keys: set[object] = {subset for size in sizes for subset in combinations(forms, size)}
            keys.update(run for each in own.values() for run in each if self._holders[run] <= _RARE)
            for key in keys:
                groups[key].append(student)
        small = {tuple(students) for students in groups.values() if len(students) <= _COMMON}
        return {pair for students in small for pair in combinations(students, 2)}

    def compare(self, first: str, second: str) -> Pair:
        ours, theirs = self._answers[first], self._answers[second]
        surprises = {
            name: self._surprise(name, ours[name], theirs[name]) for name in ours if name in theirs
        }
        cells = sorted(filter(surprises.get, surprises), key=lambda name: -surprises[name])
        differences = len(surprises) - len(cells)
        return Pair(
            (first, second), sum(surprises.values()) - _COST_OF_A_DIFFERENCE * differences, cells
        )

    def _surprise(self, name: str, ours: frozenset[int], theirs: frozenset[int]) -> float:
        others, size = len(self._answers) - 1, min(1, len(ours) / _FULL_SIZE)
        if ours == theirs:
            return size * math.log(others / (self._same[name, ours] - 1))
        rare = [{run for run in each if self._holders[run] <= _RARE} for each in (ours, theirs)]
        shared = len(rare[0] & rare[1])
        share = shared / max(_FULL_SIZE, *map(len, rare))
        return share * math.log(others) if share > 0.25 else 0


@lru_cache(maxsize=2048)
def _runs(source: str, fixed: frozenset[str]) -> frozenset[int]:
    try:
        tokens = [list(_tokens(node, fixed)) for node in parse(source)[0].body]
    except (SyntaxError, RecursionError):
        return frozenset()
    return frozenset(hash(run) for each in tokens for run in _windows(each))


def _windows(tokens: list[str]) -> Iterable[tuple[str, ...]]:
    return zip(*(tokens[start:] for start in range(_RUN)), strict=False)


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
