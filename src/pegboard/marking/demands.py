"""Decides which of the things that a solution does are its result, for `like_solution`.

What it merely happens to do is never demanded. Its result is what it returns; if it returns
nothing, what it prints; if it does neither, the arguments that it changes. An author can ask for
more.
"""

from __future__ import annotations

from typing import NamedTuple

from .habits import Habits


class Demands(NamedTuple):
    """What an answer must do as the solution does."""

    returns: bool
    shows: bool
    changes: tuple[int, ...]  # the positions of these arguments


def demands_of(habits: Habits, shows: bool, changes: bool) -> Demands:
    """Return what is demanded, given the solution's habits and what the author has asked for."""
    positions = tuple(sorted(habits.changes)) or (0,)
    if habits.returns:
        return Demands(True, shows, positions if changes else ())
    if changes:
        return Demands(False, shows, positions)
    if habits.prints or shows:
        return Demands(False, True, ())
    if habits.changes:
        return Demands(False, False, positions)
    return Demands(True, False, ())  # it does nothing but return None
