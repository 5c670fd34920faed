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
    black, unused = sum(map(eq, guess, code)), list(code)
    for peg in guess:
        if peg in unused:
            unused.remove(peg)
    return black, len(code) - len(unused) - black


def no_repeats(*codes: Sequence[Peg]) -> bool:
    return all(len(set(code)) == len(code) for code in codes)


def some_repeat(*codes: Sequence[Peg]) -> bool:
    return not no_repeats(*codes)


def pairs(colors: Sequence[Any], length: int = 4) -> Callable[[random.Random], list[Any]]:
    """Make the inputs (guess, code) for every way in which two codes can share colors.

    The simplest come first. Each stands in random colors and a random order of positions, so that
    a fault which needs one color or one position shows too. Letters make strings, and names lists.
    """
    as_code: Any = "".join if isinstance(colors, str) else list

    def inputs(chance: random.Random) -> list[Any]:
        shapes = (each for each in _continued((0,), length, len(colors)) if _is_plainest(each))
        patterns = [each for shape in shapes for each in _continued(shape, 2 * length, len(colors))]
        if len(patterns) > _MOST_PAIRS:
            wins = [each for each in patterns if each[:length] == each[length:]]
            patterns = wins + chance.sample(patterns, _MOST_PAIRS)
        found = []
        for pattern in patterns:
            palette, order = (
                chance.sample(colors, len(colors)),
                chance.sample(range(length), length),
            )
            code, guess = (as_code(palette[pattern[at + i]] for i in order) for at in (0, length))
            found.append((guess, code))
        return sorted(found, key=lambda pair: (sum(score(*pair)), len({*pair[0], *pair[1]})))

    return inputs


def _is_plainest(shape: tuple[int, ...]) -> bool:
    """Of the shapes that differ only in the order of their pegs, pick one."""
    counts = [shape.count(color) for color in sorted(set(shape))]
    return list(shape) == sorted(shape) and counts == sorted(counts, reverse=True)


def _continued(pattern: tuple[int, ...], length: int, colors: int) -> Iterator[tuple[int, ...]]:
    """Extend a pattern to `length` pegs, each in a color seen so far or in the next new one."""
    if len(pattern) == length:
        yield pattern
        return
    for color in range(min(max(pattern) + 2, colors)):
        yield from _continued((*pattern, color), length, colors)
