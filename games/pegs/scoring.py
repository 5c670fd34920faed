"""The rules of scoring, and the pairs of codes on which every scorer is tried."""

from __future__ import annotations

import random
from collections.abc import Callable, Hashable, Iterator, Sequence
from operator import eq
from typing import Any, TypeVar

Peg = TypeVar("Peg", bound=Hashable)
_MOST_PAIRS = 3000  # longer codes have too many ways, so those are sampled


def score(guess: Sequence[Peg], code: Sequence[Peg]) -> tuple[int, int]:
    """Return the black and the white pins."""
    black = sum(map(eq, guess, code))
    unused = list(code)
    for peg in guess:
        if peg in unused:
            unused.remove(peg)
    return black, len(code) - len(unused) - black


def no_repeats(*codes: Sequence[Peg]) -> bool:
    """Tell whether no color occurs twice in any one of the codes."""
    return all(len(set(code)) == len(code) for code in codes)


def some_repeat(*codes: Sequence[Peg]) -> bool:
    return not no_repeats(*codes)


def pairs(colors: Sequence[Any], length: int = 4) -> Callable[[random.Random], list[Any]]:
    """Return a function that makes a `(guess, code)` for each way two codes can share colors.

    The simplest come first. Each gets random colors and a random order of positions, so that a
    fault which needs one color or one position shows too. If `colors` is a string of letters, the
    codes are strings, and otherwise lists.
    """
    as_code: Any = "".join if isinstance(colors, str) else list

    def inputs(chance: random.Random) -> list[Any]:
        patterns = _patterns(length, len(colors))
        if len(patterns) > _MOST_PAIRS:
            wins = [pattern for pattern in patterns if pattern[:length] == pattern[length:]]
            patterns = wins + chance.sample(patterns, _MOST_PAIRS)
        made = []
        for pattern in patterns:
            palette = chance.sample(colors, len(colors))
            order = chance.sample(range(length), length)
            code = as_code(palette[pattern[place]] for place in order)
            guess = as_code(palette[pattern[length + place]] for place in order)
            made.append((guess, code))
        return sorted(made, key=_difficulty)

    return inputs


def _difficulty(pair: tuple[Sequence[Any], Sequence[Any]]) -> tuple[int, int]:
    """Return the number of pins that a pair earns, and then the number of its colors."""
    guess, code = pair
    return sum(score(guess, code)), len({*guess, *code})


def _patterns(length: int, colors: int) -> list[tuple[int, ...]]:
    """Return each way to share colors, as a code and then a guess: (0, 0, 1, 2, 1, 0, 3, 3)."""
    patterns: list[tuple[int, ...]] = []
    for shape in _continued((0,), length, colors):
        if _is_plainest(shape):
            patterns.extend(_continued(shape, 2 * length, colors))
    return patterns


def _is_plainest(shape: tuple[int, ...]) -> bool:
    """Tell whether a shape is sorted, with its commonest color first.

    Of all the shapes that differ only in the order of their pegs, just one is.
    """
    counts = [shape.count(color) for color in sorted(set(shape))]
    return list(shape) == sorted(shape) and counts == sorted(counts, reverse=True)


def _continued(pattern: tuple[int, ...], length: int, colors: int) -> Iterator[tuple[int, ...]]:
    """Extend a pattern to `length` pegs, each in a color seen so far or in the next new one."""
    if len(pattern) == length:
        yield pattern
        return
    for color in range(min(max(pattern) + 2, colors)):
        yield from _continued((*pattern, color), length, colors)
