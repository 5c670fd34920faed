"""Tells a line's wording from its values, by the texts that stand in the solution."""

from __future__ import annotations

import ast
import re
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise

from ..kit.transcripts import ANY_TEXT, Difference, essence, first_difference, wordings, words

Words = tuple[str, ...]
_ANSWER = re.compile("(?<=»)\n?")
_SIMILAR = 0.5


@lru_cache(maxsize=1024)
def _words(line: str) -> Words:
    """Split a line, less what was typed. A minus sign stays with its number."""
    parts = re.split(r"((?<![\w-])-\d+)", re.sub("«.*?»", "", line))
    return tuple(
        word for i, part in enumerate(parts) for word in ([part] if i % 2 else words(part))
    )


@lru_cache(maxsize=4096)
def _likeness(ours: Words, theirs: Words) -> float:
    return SequenceMatcher(None, ours, theirs, autojunk=False).ratio()


def _is_number(word: str) -> bool:
    return word.lstrip("-").isdigit()


@lru_cache(maxsize=1024)
def _text_of(line: Words) -> Words:
    return tuple(word for word in line if not _is_number(word))


class Wording:
    """The solution's texts. All else in a line that it shows is a value: a number, or data."""

    def __init__(self, solution_code: str) -> None:
        nodes = list(ast.walk(ast.parse(solution_code)))
        docstrings = [node.value for node in nodes if isinstance(node, ast.Expr)]
        shown = [
            argument
            for node in nodes
            if isinstance(node, ast.Call) and ast.unparse(node.func) in ("print", "input")
            for argument in node.args
        ]
        texts = (
            node.value
            for node in nodes
            if isinstance(node, ast.Constant) and isinstance(node.value, str)
            if node not in docstrings and (node in shown or not node.value.isalnum())
        )
        self._texts = {_words(line) for text in texts for line in text.split("\n")} - {()}
        self._is_another_message = lru_cache(maxsize=1000)(self._is_another)
        self._values = lru_cache(maxsize=1000)(self._values_of)

    def _values_of(self, line: Words) -> Words:
        covered = {
            start + offset
            for text in self._texts
            for start in range(len(line))
            if line[start : start + len(text)] == text
            for offset in range(len(text))
        }
        return tuple(word for index, word in enumerate(line) if index not in covered)

    def difference(self, expected: str, got: str) -> Difference | None:
        """Return the first line that shows other values, or another of the solution's messages."""
        before: list[str] = []
        fine = set()  # a long game says the same again and again
        for wanted, reply in zip(_ANSWER.split(expected), _ANSWER.split(got), strict=False):
            lines = [line for line in reply.split("\n") if essence(line)]
            differs = wanted != reply and (wanted, reply) not in fine
            fine.add((wanted, reply))
            if (
                differs
                and first_difference(wanted, reply)
                and (found := self._in_reply(wanted, lines))
            ):
                line, index = found
                shown = lines[index] if index < len(lines) else ""
                return Difference(0, [*before, *lines[:index]], wordings(line)[0], shown)
            before += lines
        return None

    def _in_reply(self, wanted: str, lines: list[str]) -> tuple[str, int] | None:
        """Return a documented line, and the index of the line that wrongly stands for it."""
        every = [line.strip() for line in wanted.split("\n")]
        documented = [line for line in every if essence(line)]
        is_free = ANY_TEXT in every
        open_ended = {line for line, after in pairwise(every) if after == ANY_TEXT}
        unmatched, missing, at = dict(enumerate(map(_words, lines))), [], 0
        for line in documented:
            fits = str.startswith if line in open_ended else str.__eq__
            allowed = [essence(form) for form in wordings(line)]
            later = (i for i in unmatched if i >= at)
            same = next((i for i in later if any(fits(essence(lines[i]), a) for a in allowed)), -1)
            if same < 0:
                missing.append((line, at))
            else:
                del unmatched[same]
                at = same + 1
        expected = tuple(_words(form) for line in documented for form in wordings(line))
        places = set(unmatched)
        if is_free:  # any other line may be there, but not in the place of a documented one
            places = {self._place_of(line, unmatched, at) for line, at in missing}
        for index, shown in unmatched.items():
            if index in places and self._is_another_message(shown, expected):
                due = {at: line for line, at in reversed(missing) if at <= index}
                return due[max(due)] if due else "", index
        for line, at in missing:
            forms = [*map(_words, wordings(line))]
            rest = [shown for i, shown in unmatched.items() if i >= at]
            if not self._shows_values(forms, rest, line in open_ended):
                return line, self._place_of(line, unmatched, at)
        return None

    def _shows_values(self, forms: list[Words], lines: list[Words], may_go_on: bool) -> bool:
        """Tell whether the values of one form are there, and no other number in their line."""
        for form in forms:
            rest = (word for line in lines for word in line)
            similar = (line for line in lines if _likeness(form, line) >= _SIMILAR)
            nearest = max(similar, key=lambda line: _likeness(form, line), default=())
            has_others = sum(map(_is_number, nearest)) > sum(map(_is_number, form))
            if all(value in rest for value in self._values(form)) and (may_go_on or not has_others):
                return True
        return False

    @staticmethod
    def _place_of(line: str, unmatched: dict[int, Words], at: int) -> int:
        """Return the index of the shown line that stands for a documented one, due at `at`."""
        form = _words(wordings(line)[0])
        likeness = {i: _likeness(form, shown) for i, shown in unmatched.items() if i >= at}
        similar = (index for index in likeness if likeness[index] >= _SIMILAR)
        return max(similar, key=likeness.__getitem__, default=min(likeness, default=at))

    def _is_another(self, shown: Words, expected: tuple[Words, ...]) -> bool:
        """Tell whether a line is nearer to another of the solution's messages than to these."""
        ours = _text_of(shown)
        wanted = max((_likeness(ours, _text_of(line)) for line in expected), default=0)
        said = " ".join(word for line in expected for word in line)
        others = (text for text in self._texts if len(text) > 1 and " ".join(text) not in said)
        other = max((_likeness(ours, _text_of(text)) for text in others), default=0)
        return other >= _SIMILAR and other > wanted
