"""Tells a line's wording from its values, by the texts that stand in the solution.

If the solution has `print("Lives left:", count)`, then "lives left" is wording and the number is a
value. A student who prints "Lives: 2" has the right value in other words, which is only a slip.
`Wording.difference` finds the first line that is more wrong than that.
"""

from __future__ import annotations

import ast
import re
from difflib import SequenceMatcher
from functools import lru_cache, partial
from itertools import chain, pairwise
from typing import NamedTuple

from ..kit.transcripts import ANY_TEXT, Difference, essence, first_difference, wordings, words

Words = tuple[str, ...]
_AFTER_AN_ANSWER = re.compile("(?<=»)\n?")
_SIMILAR = 0.5  # the likeness from which two lines are taken for the same message


@lru_cache(maxsize=1024)
def _words(line: str) -> Words:
    """Split a line, less what was typed. A minus sign stays with its number."""
    printed = re.sub("«.*?»", "", line)
    split: list[str] = []
    for index, part in enumerate(re.split(r"((?<![\w-])-\d+)", printed)):
        is_a_negative_number = index % 2 == 1
        split += [part] if is_a_negative_number else words(part)
    return tuple(split)


@lru_cache(maxsize=4096)
def _likeness(ours: Words, theirs: Words) -> float:
    """Measure how alike two lines are, from 0 to 1."""
    return SequenceMatcher(None, ours, theirs, autojunk=False).ratio()


def _is_number(word: str) -> bool:
    return word.lstrip("-").isdigit()


@lru_cache(maxsize=1024)
def _without_numbers(line: Words) -> Words:
    return tuple(word for word in line if not _is_number(word))


def _count_numbers(line: Words) -> int:
    return sum(_is_number(word) for word in line)


def _forms(line: str) -> list[Words]:
    """Return the words of each wording that a documented line may have."""
    return [_words(wording) for wording in wordings(line)]


def _texts_in(code: str) -> set[Words]:
    """Return the lines of the strings in a program that are wording.

    A single word is data, such as a color, unless it is handed straight to `print` or `input`.
    """
    nodes = list(ast.walk(ast.parse(code)))
    docstrings = [node.value for node in nodes if isinstance(node, ast.Expr)]
    shown = []
    for node in nodes:
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("print", "input"):
            shown += node.args
    texts: set[Words] = set()
    for node in nodes:
        if not (isinstance(node, ast.Constant) and isinstance(node.value, str)):
            continue
        if node not in docstrings and (node in shown or not node.value.isalnum()):
            texts.update(_words(line) for line in node.value.split("\n"))
    return texts - {()}


class _Missing(NamedTuple):
    """A documented line that the student did not show word for word."""

    line: str
    due_at: int  # the index among the student's lines at which it should have come


class Wording:
    """The solution's texts. All else in a line that it shows is a value: a number, or data."""

    def __init__(self, solution_code: str) -> None:
        self._texts = _texts_in(solution_code)
        # A long game shows the same lines again and again.
        self._is_another_message = lru_cache(maxsize=1000)(self._is_nearer_to_another_message)
        self._values = lru_cache(maxsize=1000)(self._values_of)

    def difference(self, expected: str, got: str) -> Difference | None:
        """Return the first line that shows other values, or another of the solution's messages.

        The transcripts are compared reply by reply: a reply is all between two typed answers.
        """
        before: list[str] = []
        compared = set()
        wanted_replies = _AFTER_AN_ANSWER.split(expected)
        for wanted, reply in zip(wanted_replies, _AFTER_AN_ANSWER.split(got), strict=False):
            lines = [line for line in reply.split("\n") if essence(line)]
            is_new = wanted != reply and (wanted, reply) not in compared
            compared.add((wanted, reply))
            if is_new and first_difference(wanted, reply):
                wrong_line = self._wrong_line_in(wanted, lines)
                if wrong_line:
                    documented, index = wrong_line
                    shown = lines[index] if index < len(lines) else ""
                    return Difference(0, before + lines[:index], wordings(documented)[0], shown)
            before += lines
        return None

    def _wrong_line_in(self, wanted: str, lines: list[str]) -> tuple[str, int] | None:
        """Return a documented line, and the index of the line that wrongly stands for it."""
        all_lines = [line.strip() for line in wanted.split("\n")]
        documented = [line for line in all_lines if essence(line)]
        open_ended = {line for line, after in pairwise(all_lines) if after == ANY_TEXT}
        missing, unmatched = _match_lines(documented, open_ended, lines)

        expected: list[Words] = []
        for line in documented:
            expected += _forms(line)
        places = set(unmatched)
        if ANY_TEXT in all_lines:  # any line may be there, but not in the place of a documented one
            places = {_place_of(absent, unmatched) for absent in missing}
        for index, shown in unmatched.items():
            if index in places and self._is_another_message(shown, tuple(expected)):
                matched_later = [lines[n] for n in range(index, len(lines)) if n not in unmatched]
                return _line_due(missing, index) or "".join(matched_later[:1]), index

        for absent in missing:
            later = [shown for index, shown in unmatched.items() if index >= absent.due_at]
            if not self._shows_values(absent.line, later, may_go_on=absent.line in open_ended):
                return absent.line, _place_of(absent, unmatched)
        return None

    def _shows_values(self, documented: str, lines: list[Words], may_go_on: bool) -> bool:
        """Tell whether `lines` have a documented line's values, and no other number beside them."""
        shown_words = list(chain.from_iterable(lines))
        for form in _forms(documented):
            if not _occur_in_order(self._values(form), shown_words):
                continue
            similar = [line for line in lines if _likeness(form, line) >= _SIMILAR]
            nearest = max(similar, key=partial(_likeness, form), default=())
            if may_go_on or _count_numbers(nearest) <= _count_numbers(form):
                return True
        return False

    def _values_of(self, line: Words) -> Words:
        """Return the words of a line that are in none of the solution's texts."""
        covered: set[int] = set()
        for text in self._texts:
            for start in range(len(line)):
                if line[start : start + len(text)] == text:
                    covered.update(range(start, start + len(text)))
        return tuple(word for index, word in enumerate(line) if index not in covered)

    def _is_nearer_to_another_message(self, shown: Words, expected: tuple[Words, ...]) -> bool:
        """Tell whether a line is more like another of the solution's messages than like these."""
        ours = _without_numbers(shown)
        to_expected = max((_likeness(ours, _without_numbers(line)) for line in expected), default=0)
        expected_text = " ".join(chain.from_iterable(expected))
        to_another = 0.0
        for text in self._texts:
            if len(text) > 1 and " ".join(text) not in expected_text:
                to_another = max(to_another, _likeness(ours, _without_numbers(text)))
        return to_another >= _SIMILAR and to_another > to_expected


def _match_lines(
    documented: list[str], open_ended: set[str], lines: list[str]
) -> tuple[list[_Missing], dict[int, Words]]:
    """Pair off the lines that are the same word for word, in order, and return what is left.

    That is the documented lines that are missing, and the student's other lines by their index.
    """
    missing = []
    unmatched = {index: _words(line) for index, line in enumerate(lines)}
    position = 0
    for line in documented:
        allowed = tuple(essence(wording) for wording in wordings(line))
        for index in range(position, len(lines)):
            shown = essence(lines[index])
            if shown in allowed or (line in open_ended and shown.startswith(allowed)):
                del unmatched[index]
                position = index + 1
                break
        else:
            missing.append(_Missing(line, position))
    return missing, unmatched


def _line_due(missing: list[_Missing], index: int) -> str:
    """Return the missing line that fell due last before the student's line at `index`, or ''."""
    due = [absent for absent in missing if absent.due_at <= index]
    if not due:
        return ""
    return max(due, key=lambda absent: absent.due_at).line


def _place_of(absent: _Missing, unmatched: dict[int, Words]) -> int:
    """Return the index of the student's line that most likely stands for a missing one."""
    form = _forms(absent.line)[0]
    later = [index for index in unmatched if index >= absent.due_at]
    similar = [index for index in later if _likeness(form, unmatched[index]) >= _SIMILAR]
    if similar:
        return max(similar, key=lambda index: _likeness(form, unmatched[index]))
    return later[0] if later else absent.due_at


def _occur_in_order(values: Words, shown_words: list[str]) -> bool:
    position = 0
    for value in values:
        if value not in shown_words[position:]:
            return False
        position = shown_words.index(value, position) + 1
    return True
