"""Tells when an answer differs from the solution only by one of the solution's accidents.

One is the order of a set or a dictionary: what the solution's twin (`reversing.py`) gives backwards
may come in any order. The other is how a number is printed, such as `3.0` for `3`.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from ..kit.transcripts import essence
from ..kit.values import same
from ..kit.workspace import Outcome

Equal = Callable[[Any, Any], bool]

# The ways to cut a text into items: lines, the parts of a list, words, and characters.
_SEPARATORS = (r"(\n)", r"(: |\s*[,;{}\[\]]\s*)", r"(\s*[,;{}\[\]]\s*)", r"(\s+)", "")
_WHOLE_FLOAT = re.compile(r"(?<![\d.])(\d+)\.0(?!\d|\.\d)")
_LONG_FLOAT = re.compile(r"\d+\.\d{10,}")


def is_rearranged(got: Any, right: Any, twin: Any, equal: Equal = same) -> bool:
    """Tell whether `got` is `right`, but for the order of what `twin` has backwards."""
    if equal(got, right):
        return True
    if not (type(got) is type(right) is type(twin)) or equal(twin, right):
        return False
    if type(right) is str:
        return _is_rearranged_text(got, right, twin, equal)
    if type(right) is dict and got.keys() == right.keys() == twin.keys():
        return all(is_rearranged(got[key], right[key], twin[key], equal) for key in right)
    if type(right) not in (list, tuple) or not len(got) == len(right) == len(twin):
        return False
    start = 0
    while start < len(right):
        end = _end_of_backward_stretch(right, twin, start)
        if end is None:
            end = start + 1
            fits = is_rearranged(got[start], right[start], twin[start], equal)
        else:
            fits = _have_the_same_items(got[start:end], right[start:end], equal)
        if not fits:
            return False
        start = end
    return True


def _is_rearranged_text(got: str, right: str, twin: str, equal: Equal) -> bool:
    for separator in _SEPARATORS:
        pieces = [list(filter(None, re.split(separator, text))) for text in (got, right, twin)]
        if len(pieces[1]) > 1 and is_rearranged(pieces[0], pieces[1], pieces[2], equal):
            return True
        if len(pieces[1]) > 1 and separator == _SEPARATORS[0]:
            return False  # each line has been cut in the other ways
    return False


def _end_of_backward_stretch(right: Any, twin: Any, start: int) -> int | None:
    """Return where the items from `start` end that the twin has backwards, or None if none are."""
    if right[start] == twin[start]:
        return None
    for end in range(len(right), start + 1, -1):
        if right[start] == twin[end - 1] and right[start:end] == twin[start:end][::-1]:
            return end
    return None


def _have_the_same_items(got: Any, right: Any, equal: Equal) -> bool:
    unmatched = list(right)
    for item in got:
        matches = (index for index, other in enumerate(unmatched) if equal(item, other))
        index = next(matches, None)
        if index is None:
            return False
        del unmatched[index]
    return True


def with_plain_numbers(transcript: str) -> str:
    """Write `3.0` as `3`, and `0.30000000000000004` as `0.3`."""
    rounded = _LONG_FLOAT.sub(lambda number: repr(round(float(number[0]), 9)), transcript)
    return _WHOLE_FLOAT.sub(r"\1", rounded)


def shows_the_same(got: str, right: str, twin: str, exact: bool) -> bool:
    """Tell whether a transcript is the solution's, but for its accidents."""

    def equal(shown: Any, wanted: Any) -> bool:
        if exact or type(wanted) is not str:
            return bool(shown == wanted)
        return list(map(essence, shown.split("\n"))) == list(map(essence, wanted.split("\n")))

    texts = [text.rstrip() for text in (got, right, twin)]
    if not exact:
        texts = [with_plain_numbers(text) for text in texts]
    return is_rearranged(texts[0], texts[1], texts[2], equal)


def is_only_reordered(right: Outcome, twin: Outcome) -> bool:
    """Tell whether the twin did what the solution did, at most with some stretches backwards."""
    parts = [(right.value, twin.value), (right.transcript, twin.transcript)]
    parts.append((right.after, twin.after))
    if bool(right.problem) != bool(twin.problem):
        return False
    return all(ours == theirs or is_rearranged(theirs, ours, theirs) for ours, theirs in parts)
