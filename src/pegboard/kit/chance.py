"""Cases for functions that use chance. They look at many calls, never at one expected draw.

`by_chance` is for a function that prints, and `random_draws` for one that returns.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from .examples import Example, example
from .explanations import changed_input, slip_in_value, stopped
from .failures import Failure, Mistake, Slip
from .session import slip
from .transcripts import first_difference, typed
from .trials import Case, Trial
from .values import reformed, same
from .workspace import Outcome

Draws = list[tuple[Any, ...]]  # the items that each call returned

FOLLOWS_A_PATTERN = Mistake(
    "The results follow a pattern. Each call needs a new draw from the random module.", "pattern"
)
_NEVER_CHANGES = Mistake(
    "The result never changes. Draw it inside the function, and set no seed there.", "drawn-once"
)
_REPEATS = Mistake(
    "An item that has been drawn must not be drawn again. Take it out of a copy of the options, or"
    " draw until you get a new one.",
    "repeats",
    "Items repeat where they must not.",
)
_GAMES_AT_ONCE = 12
_MOST_BATCHES = 12  # one of three endings stays away for 144 games once in 10**25 runs


def by_chance(*transcripts: str) -> Case:
    """Make a case: every call shows one of `transcripts`, and each of them turns up."""
    games = [example(shows=transcript) for transcript in transcripts]

    def case(trial: Trial) -> Failure | None:
        unseen = set(range(len(games)))
        answers = typed(transcripts[0])
        for seed in range(_MOST_BATCHES):
            for outcome in trial.calls([()] * _GAMES_AT_ONCE, player=answers, seed=seed):
                matched = [_lines_matched(game, outcome) for game in games]
                nearest = matched.index(max(matched))
                if failure := games[nearest].judge(trial.name, outcome):
                    return failure
                unseen.discard(nearest)
            if not unseen:
                return None
        played = _GAMES_AT_ONCE * _MOST_BATCHES
        text = f"{trial.name}() was called {played} times, and this never happened:\n"
        return Failure(text + str(games[min(unseen)].shows))

    return case


def _lines_matched(game: Example, outcome: Outcome) -> float:
    """Count the lines of a game that a call showed before it differed. All count as infinity."""
    difference = first_difference(str(game.shows), outcome.transcript)
    return difference.matched if difference else math.inf


def random_draws(
    options: Sequence[Any], *, length: int | None = None, repeats: bool = True
) -> Case:
    """Make a case: each call returns one of `options`, or a list of `length`, and all turn up."""
    options = list(options)

    def case(trial: Trial) -> Failure | None:
        draws = draw(trial, options, length, 25 * max(6, len(options)), repeats)
        if isinstance(draws, Failure):
            return draws
        for period in range(2, len(draws) // 3):
            if draws[period:] == draws[:-period]:
                text = f"The results of {trial.name}() came round again every {period} calls."
                return Failure(text, FOLLOWS_A_PATTERN)
        return never_drawn(trial.name, options, draws)

    return case


def draw(
    trial: Trial, options: Sequence[Any], length: int | None, count: int, repeats: bool = True
) -> Draws | Failure:
    """Call the function `count` times. Return the draws, or the failure of the first bad call."""
    draws = []
    for outcome in trial.calls([()] * count):
        if outcome.problem:
            return stopped(trial.name, (), outcome)
        items = [outcome.value] if length is None else outcome.value
        if not _is_a_draw(items, options, length):
            failure = _not_a_draw(trial.name, outcome, options, length)
            items = _as_options(items, options)
            # The right items in another form are only a slip, which hidden tests go on from.
            if not _is_a_draw(items, options, length) or slip(failure):
                return failure
        if not repeats and len(set(items)) < len(items):
            text = f"{trial.name}()\nshould return no item twice, but returned {outcome.value!r}."
            return Failure(text, _REPEATS).quoting((), outcome)
        if outcome.changed:
            failure = changed_input(trial.name, (), outcome)
            if slip(failure, Slip.CHANGE):
                return failure
        draws.append(tuple(items))
    if len(set(draws)) == 1:
        text = f"{trial.name}()\nreturned {outcome.value!r} at each of {count} calls."
        return Failure(text, _NEVER_CHANGES)
    return draws


def _is_a_draw(items: Any, options: Sequence[Any], length: int | None) -> bool:
    if type(items) is not list or len(items) != (length or 1):
        return False
    return all(item in options for item in items)


def _as_options(items: Any, options: Sequence[Any]) -> list[Any]:
    """Return the options that the items stand for in another form, or [] if one stands for none."""
    items = reformed(items, [])
    if type(items) is not list:
        return []
    drawn = []
    for item in items:
        fitting = [option for option in options if same(reformed(item, option), option)]
        if not fitting:
            return []
        drawn.append(fitting[0])
    return drawn


def _not_a_draw(name: str, outcome: Outcome, options: Sequence[Any], length: int | None) -> Failure:
    wanted = "one of" if length is None else f"a list of {length} items, each one of"
    text = f"{name}()\nshould return {wanted} {list(options)},\nbut returned {outcome.value!r}."
    sample = options[0] if length is None else list(options[:length])
    return Failure(text, _mistake_in(outcome, options, sample)).quoting((), outcome)


def _mistake_in(outcome: Outcome, options: Sequence[Any], sample: Any) -> str:
    """Name the mistake behind a result that is no draw. `sample` is a result that would be one."""
    items = outcome.value if type(outcome.value) is list else [outcome.value]
    if items and all(type(item) is int and item not in options for item in items):
        return Mistake(
            "It returns numbers. Use each number as a position, to look the option up.",
            "position-returned",
        )
    first_item = str(items[:1])
    if len(options) > 1 and all(str(option) in first_item for option in options):
        return Mistake(
            "All the options came back as one item. Each must be an item of its own in the list.",
            "options-as-one-item",
        )
    if type(sample) is list and type(outcome.value) is list and len(items) != len(sample):
        return _mistake_in_length(items)
    is_printed = any(str(option) in outcome.transcript for option in options)
    return slip_in_value(outcome._replace(transcript=repr(sample) if is_printed else ""), sample)


def _mistake_in_length(items: list[Any]) -> Mistake:
    if items and all(type(item) is str and len(item) == 1 for item in items):
        return Mistake(
            "+= adds a string to a list letter by letter. append adds it as one item.",
            "letters-added",
        )
    if len(items) == 1:
        return Mistake(
            "The list has only one item. Is append after the loop? Is return inside the loop?",
            "one-item",
        )
    return Mistake(
        f"The list has {len(items)} items. Count by hand how often your loop runs.", "wrong-length"
    )


def never_drawn(name: str, options: Sequence[Any], draws: Draws) -> Failure | None:
    """Return a failure if one of the options is in none of the draws."""
    seen: set[Any] = set()
    for items in draws:
        seen.update(items)
    missing = [option for option in options if option not in seen]
    if not missing:
        return None
    text = f"In {len(draws):,} calls of {name}(), {missing[0]!r} never came up."
    if missing[0] not in (options[0], options[-1]):
        return Failure(text)
    end = "last" if missing[0] == options[-1] else "first"
    advice = f"The {end} option is never drawn. Check that end of your random range."
    return Failure(text, Mistake(advice, "end-of-range"))
