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
    "The results follow a pattern. Each call needs a new draw of its own.", "pattern"
)
_NEVER_CHANGES = Mistake(
    "The result never changes. Each call needs a new draw from all the options.", "drawn-once"
)
_REPEATS = Mistake(
    "An item that has been drawn must not be drawn again.",
    "repeats",
    "Items repeat where they must not.",
)
_NEVER_REPEATS = Mistake(
    "Items never repeat. Draw each one from all the options, whatever came before.", "never-repeats"
)
_ONE_DRAW = Mistake(
    "All places hold the same item. Each place needs a draw of its own.", "one-draw"
)
_GROWS = Mistake("The list grows from call to call. Each call needs a new one.", "list-grows")
_NUMBERS = Mistake("It returns numbers, where the options themselves are needed.", "numbers-drawn")
_FIRST_CALLS = 8  # these go ahead, so that a result that grows at each call is never sent whole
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
                shown = _game_shown(games, trial.name, outcome)
                if isinstance(shown, Failure):
                    return shown
                unseen.discard(shown)
            if not unseen:
                return None
        played = _GAMES_AT_ONCE * _MOST_BATCHES
        text = f"{trial.name}() was called {played} times, and this never happened:\n"
        return Failure(text + str(games[min(unseen)].shows))

    return case


def _game_shown(games: list[Example], name: str, outcome: Outcome) -> int | Failure:
    """Return the index of the game that a call showed, or how it differs from the nearest."""
    nearest_first = sorted(games, key=lambda game: -_lines_matched(game, outcome))
    failures = []
    for game in nearest_first:  # a hidden test allows other words, so any of them may fit
        failure = game.judge(name, outcome)
        if failure is None:
            return games.index(game)
        failures.append(failure)
    return max(failures, key=lambda failure: len(failure.symptom.before))


def _lines_matched(game: Example, outcome: Outcome) -> float:
    """Count the lines of a game that a call showed before it differed. All count as infinity."""
    difference = first_difference(str(game.shows), outcome.transcript)
    return difference.matched if difference else math.inf


def random_draws(
    options: Sequence[Any], *, length: int | None = None, repeats: bool | None = None
) -> Case:
    """Make a case: each call returns one of `options`, or a list of `length`, and all turn up.

    `repeats` says whether some lists must have an item twice, or none may. By default, either.
    """
    options = list(options)

    def case(trial: Trial) -> Failure | None:
        outcomes = call_often(trial, 25 * max(6, len(options)))
        draws = draws_in(trial.name, outcomes, options, length, repeats is not False)
        if isinstance(draws, Failure):
            return draws
        if repeats and (failure := tied_items(trial.name, draws)):
            return failure
        for period in range(2, len(draws) // 3):
            if draws[period:] == draws[:-period]:
                text = f"The results of {trial.name}() came round again every {period} calls."
                return Failure(text, FOLLOWS_A_PATTERN)
        return never_drawn(trial.name, options, draws)

    return case


def call_often(trial: Trial, count: int) -> list[Outcome]:
    """Call the function `count` times, or only a few times if its result keeps growing."""
    first = trial.calls([()] * _FIRST_CALLS)
    if _keeps_growing(first) or any(outcome.problem for outcome in first):
        return first
    return trial.calls([()] * count)


def _keeps_growing(outcomes: list[Outcome]) -> bool:
    lengths = [len(outcome.value) for outcome in outcomes if type(outcome.value) is list]
    return len(lengths) == _FIRST_CALLS and lengths == sorted(set(lengths))


def draws_in(
    name: str, outcomes: list[Outcome], options: Sequence[Any], length: int | None, repeats: bool
) -> Draws | Failure:
    """Return the items that each call drew, or the failure of the first bad call."""
    if _keeps_growing(outcomes):
        lengths = ", ".join(str(len(outcome.value)) for outcome in outcomes[:3])
        return Failure(f"In three calls of {name}(), its list had {lengths} items.", _GROWS)
    draws = []
    by_number = _options_by_number(outcomes, options)
    for outcome in outcomes:
        if outcome.problem:
            return stopped(name, (), outcome)
        items = [outcome.value] if length is None else outcome.value
        if not _is_a_draw(items, options, length):
            failure = _not_a_draw(name, outcome, options, length)
            items = _as_options(items, options, by_number)
            # The right items in another form are only a slip, which hidden tests go on from.
            if not _is_a_draw(items, options, length) or slip(failure):
                return failure
        if not repeats and len(set(items)) < len(items):
            text = f"{name}()\nshould return no item twice, but returned {outcome.value!r}."
            return Failure(text, _REPEATS).quoting((), outcome)
        if outcome.changed:
            failure = changed_input(name, (), outcome)
            if slip(failure, Slip.CHANGE):
                return failure
        draws.append(tuple(items))
    if len(set(draws)) == 1:
        text = f"{name}()\nreturned {outcome.value!r} at each of {len(draws):,} calls."
        return Failure(text, _NEVER_CHANGES)
    return draws


def items_of(outcome: Outcome) -> list[Any]:
    """Return the items of a call's result. A result that is no list or tuple is one item."""
    return list(outcome.value) if type(outcome.value) in (list, tuple) else [outcome.value]


def _options_by_number(outcomes: list[Outcome], options: Sequence[Any]) -> dict[int, Any]:
    """If the function draws one number for each option, return the option that each stands for."""
    numbers = set()
    for outcome in outcomes:
        for item in items_of(outcome):
            if type(item) is not int or item in options:
                return {}
            numbers.add(item)
    return dict(zip(sorted(numbers), options, strict=True)) if len(numbers) == len(options) else {}


def _is_a_draw(items: Any, options: Sequence[Any], length: int | None) -> bool:
    if type(items) is not list or len(items) != (length or 1):
        return False
    return all(item in options for item in items)


def _as_options(items: Any, options: Sequence[Any], by_number: dict[int, Any]) -> list[Any]:
    """Return the options that the items stand for in another form, or [] if one stands for none."""
    items = reformed(items, [])
    if type(items) is not list:
        return []
    if by_number:
        return [by_number.get(item) for item in items]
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
    """Name the mistake in a result that is no draw, or return ''. `sample` is a right result."""
    items = items_of(outcome)
    if items and all(type(item) is int and item not in options for item in items):
        return "" if type(options[0]) is int else _NUMBERS
    if type(sample) is list and type(outcome.value) is list and len(items) != len(sample):
        sentence = f"The list should have {len(sample)} items, but it has {len(items)}."
        return Mistake(sentence, "wrong-length", "A list has the wrong length.")
    is_printed = any(str(option) in outcome.transcript for option in options)
    return slip_in_value(outcome._replace(transcript=repr(sample) if is_printed else ""), sample)


def tied_items(name: str, draws: Draws, repeats: bool = True) -> Failure | None:
    """Return a failure if each list has one item all over, or if none has a repeat that it may."""
    if len(draws[0]) < 2:
        return None
    calls = f"In {len(draws):,} calls of {name}(),"
    if repeats and all(len(set(items)) == len(items) for items in draws):
        return Failure(f"{calls} no list had the same item twice.", _NEVER_REPEATS)
    if all(len(set(items)) == 1 for items in draws):
        return Failure(f"{calls} every list had a single item, repeated.", _ONE_DRAW)
    return None


def never_drawn(name: str, options: Sequence[Any], draws: Draws) -> Failure | None:
    """Return a failure if one of the options is in none of the draws."""
    seen: set[Any] = set()
    for items in draws:
        seen.update(items)
    missing = [option for option in options if option not in seen]
    if not missing:
        return None
    return Failure(f"In {len(draws):,} calls of {name}(), {missing[0]!r} never came up.")
