"""Goes through the edits of a cell, and returns the fewest that make it pass all its tests.

The search is bounded by a count of the work that it has done, and never by the time. So it gives
the same answer on every machine, and a mark may rest on it.
"""

from __future__ import annotations

import difflib
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple, Protocol

from .code import Edit, parsed
from .edits import MoreEdits, edits_of
from .kinds import Kind
from .patching import definitions_only

Progress = tuple[float, ...]  # how far a program gets. A greater one is better
PASSES: Progress = (float("inf"),)
UNREADABLE: Progress = (float("-inf"),)

_FOLLOWED = (3, 2)  # how many of the edits that help are followed up, after one edit and after two


class BudgetSpent(Exception):
    """The search has done all the work that it may."""


class Judge(Protocol):
    """Tries edited cells on an exercise's tests. Each method may raise `BudgetSpent`."""

    def focus(self, source: str) -> Progress:
        """Try the cell that is about to be edited, and put the tests that it fails first."""

    def attempt(self, source: str) -> Progress:
        """Try an edited cell, as far as its first failure. Only one that is right `PASSES`."""

    def try_patiently(self) -> Collection[str]:
        """Allow many more steps, and return a few cells that have run out of them."""


class Fault(NamedTuple):
    """A line that had to be edited."""

    line: int  # in the student's cell, from 1
    kind: Kind


class Repair(NamedTuple):
    faults: list[Fault]
    edits: int  # one of them may mend the same mistake in several lines
    source: str  # the repaired cell, which no student may see


class _Version(NamedTuple):
    """The student's cell after some edits."""

    source: str
    faults: list[Fault]
    origins: list[int]  # for each of its lines, the student's line that it comes from

    def edited(self, edit: Edit) -> _Version:
        old, new = self.source.split("\n"), edit.source.split("\n")
        origins = []
        for tag, first, _, start, end in difflib.SequenceMatcher(None, old, new).get_opcodes():
            for offset in range(end - start):
                index = first + offset if tag != "insert" else edit.line - 1
                origins.append(self.origins[min(index, len(old) - 1)])
        faults = [
            Fault(self.origins[line - 1], edit.kind) for line in (edit.line, *edit.more_lines)
        ]
        return _Version(definitions_only(edit.source), self.faults + faults, origins)


def search(
    source: str,
    judge: Judge,
    known: Collection[str],
    more: MoreEdits | None = None,
    most_edits: int = 3,
) -> Repair | None:
    """Return one edit that mends a cell, or else a few of which each helps, or None.

    `known` holds the names that are defined outside the cell. `more` adds edits to the usual ones.
    """
    source = definitions_only(source)
    versions = [_Version(source, [], list(range(1, source.count("\n") + 2)))]
    try:
        for edits, followed in enumerate((*_FOLLOWED, 0)[:most_edits], start=1):
            helping: list[tuple[Progress, _Version]] = []
            for version in versions:
                if repaired := _try_edits(version, judge, known, more, helping):
                    return Repair(sorted(repaired.faults, key=_line), edits, repaired.source)
            helping.sort(key=lambda pair: pair[0], reverse=True)
            versions = _on_different_lines([version for _, version in helping])[:followed]
    except BudgetSpent:
        pass
    return None


def _line(fault: Fault) -> int:
    return fault.line


def _try_edits(
    version: _Version,
    judge: Judge,
    known: Collection[str],
    more: MoreEdits | None,
    helping: list[tuple[Progress, _Version]],
) -> _Version | None:
    """Return the first edited version that passes. Add those that only get further to `helping`."""
    is_readable = _is_readable(version.source)
    before = judge.focus(version.source) if is_readable else UNREADABLE
    if before == PASSES:
        # Unedited, it fails only among the notebook's other cells, so no line here is to blame.
        return version if version.faults else None

    edits = edits_of(version.source, known, more)
    best: dict[int, tuple[Progress, Edit]] = {}  # for each line
    sure = _likely_edit_that_passes(edits, judge) if not version.faults else None
    try:
        for edit in edits:
            source = edit.source if is_readable else definitions_only(edit.source)
            progress = PASSES if edit is sure else _attempt(source, judge)
            if progress == PASSES:
                return version.edited(_deletion_instead(edit, edits, judge) or edit)
            if progress > best.get(edit.line, (before,))[0]:
                best[edit.line] = progress, edit
    except BudgetSpent:
        if sure is None:
            raise
        return version.edited(sure)
    if not version.faults:
        patient = judge.try_patiently()
        for edit in edits:
            if edit.source in patient and _attempt(edit.source, judge) == PASSES:
                return version.edited(edit)
    helping += [(progress, version.edited(edit)) for progress, edit in best.values()]
    return None


def _attempt(source: str, judge: Judge) -> Progress:
    """Try an edited cell. Some tests only read the code, and would pass one that cannot run."""
    progress = judge.attempt(source)
    return UNREADABLE if progress == PASSES and not _is_readable(source) else progress


def _is_readable(source: str) -> bool:
    return not isinstance(parsed(source), SyntaxError)


def _likely_edit_that_passes(edits: list[Edit], judge: Judge) -> Edit | None:
    for edit in edits:
        if edit.is_likely and _attempt(edit.source, judge) == PASSES:
            return edit
    return None


def _deletion_instead(edit: Edit, edits: list[Edit], judge: Judge) -> Edit | None:
    """Return the deletion of an edited `if`, if that passes too: the edit has only disabled it."""
    line = "".join(edit.source.split("\n")[edit.line - 1 : edit.line])
    if edit.more_lines or not line.lstrip().startswith("if "):
        return None
    for other in edits:
        if other.kind is Kind.NEEDLESS and other.line == edit.line:
            with suppress(BudgetSpent):
                return other if _attempt(other.source, judge) == PASSES else None
    return None


def _on_different_lines(versions: list[_Version]) -> list[_Version]:
    """Keep the first of the versions that have edited the same lines."""
    first: dict[frozenset[int], _Version] = {}
    for version in versions:
        first.setdefault(frozenset(fault.line for fault in version.faults), version)
    return list(first.values())
