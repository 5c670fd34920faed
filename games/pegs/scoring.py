"""The rules of scoring, and the pairs of codes on which every scorer is tried."""

from __future__ import annotations

import random
from collections.abc import Hashable, Iterator, Sequence
from typing import TypeVar

Peg = TypeVar("Peg", bound=Hashable)

_CODE_SHAPES = ((0, 0, 0, 0), (0, 0, 0, 1), (0, 0, 1, 1), (0, 0, 1, 2), (0, 1, 2, 3))


def score(guess: Sequence[Peg], code: Sequence[Peg]) -> tuple[int, int]:
    """Return the black and the white pins."""
    black = sum(ours == theirs for ours, theirs in zip(guess, code, strict=True))
    pins = sum(min(guess.count(color), code.count(color)) for color in set(guess))
    return black, pins - black


def no_repeats(*codes: Sequence[Peg]) -> bool:
    return all(len(set(code)) == len(code) for code in codes)


def some_repeat(*codes: Sequence[Peg]) -> bool:
    return not no_repeats(*codes)


def pairs(colors: Sequence[Peg], seed: int) -> list[tuple[list[Peg], list[Peg]]]:
    """Return a (guess, code) for every way in which two codes can share colors, simplest first.

    Each stands in random colors and a random order of positions, so that a fault which needs
    one color or one position shows too.
    """
    chance = random.Random(seed)
    found = []
    for shape in _CODE_SHAPES:
        for pattern in _continued(shape, len(colors)):
            palette = chance.sample(colors, len(colors))
            order = chance.sample(range(4), 4)
            code, guess = ([palette[pattern[start + i]] for i in order] for start in (0, 4))
            found.append((guess, code))
    return sorted(found, key=lambda pair: (sum(score(*pair)), len({*pair[0], *pair[1]})))


def _continued(pattern: tuple[int, ...], colors: int) -> Iterator[tuple[int, ...]]:
    """Extend a pattern to eight pegs, each in a color seen so far or in the next new one."""
    if len(pattern) == 8:
        yield pattern
        return
    for color in range(min(max(pattern) + 2, colors)):
        yield from _continued((*pattern, color), colors)
