"""Cases for functions that use chance. They look at many calls, never at one expected draw."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .examples import example
from .explanations import changed_input, slip_in_value, stopped
from .failures import Failure, Slip
from .session import lenience, slip
from .transcripts import first_difference, typed
from .trials import Case, Trial
from .workspace import Outcome

FOLLOWS_A_PATTERN = (
    "The results follow a pattern. Each call needs a new draw from the random module."
)
_GAMES_AT_ONCE = 12
_MOST_BATCHES = 12  # one of three endings stays away for 144 games once in 10**25 runs


def by_chance(*transcripts: str) -> Case:
    """Every call shows one of `transcripts`, and each of them turns up."""
    games = [example(shows=transcript) for transcript in transcripts]

    def progress(index: int, transcript: str) -> float:
        difference = first_difference(str(games[index].shows), transcript)
        return difference.matched if difference else float("inf")

    def case(trial: Trial) -> Failure | None:
        unseen = set(range(len(games)))
        answers = typed(transcripts[0])
        for seed in range(_MOST_BATCHES):
            batch = trial.calls([()] * _GAMES_AT_ONCE, player=answers, seed=seed)
            for outcome in batch:
                nearest = max(range(len(games)), key=lambda i: progress(i, outcome.transcript))
                if failure := games[nearest].judge(trial.name, outcome):
                    return failure
                unseen.discard(nearest)
            if not unseen:
                return None
        played = _GAMES_AT_ONCE * _MOST_BATCHES
        text = f"{trial.name}() was called {played} times, and this never happened:\n"
        return Failure(text + str(games[min(unseen)].shows))

    return case


def draw(
    trial: Trial, options: Sequence[Any], length: int | None, count: int
) -> list[tuple[Any, ...]] | Failure:
    """Call the function `count` times. Return the draws, or the first that is not one."""
    sample = options[0] if length is None else list(options[:length])
    wanted = "one of" if length is None else f"a list of {length} items, each one of"
    draws, is_option = [], options.__contains__
    for outcome in trial.calls([()] * count):
        if outcome.problem:
            return stopped(trial.name, (), outcome)
        items = [outcome.value] if length is None else outcome.value
        if not (type(items) is list and len(items) == (length or 1) and all(map(is_option, items))):
            text = f"should return {wanted} {list(options)},\nbut returned {outcome.value!r}."
            failure = Failure(f"{trial.name}()\n{text}", _advice(outcome, options, sample))
            failure = failure.quoting((), outcome)
            items = lenience().as_options(items, options) if lenience() else []
            if len(items) != (length or 1) or slip(failure):
                return failure
        if outcome.changed and (
            change := slip(changed_input(trial.name, (), outcome), Slip.CHANGE)
        ):
            return change
        draws.append(tuple(items))
    if len(set(draws)) == 1:
        return Failure(
            f"{trial.name}()\nreturned {outcome.value!r} at each of {count} calls.",
            "The result never changes. Draw it inside the function, and set no seed there.",
        )
    return draws


def _advice(outcome: Outcome, options: Sequence[Any], sample: Any) -> str:
    items = outcome.value if type(outcome.value) is list else [outcome.value]
    if items and all(type(item) is int and item not in options for item in items):
        return "It returns numbers. Use each number as a position, to look the option up."
    if sum(str(option) in str(items[:1]) for option in options) == len(options) > 1:
        return "All the options came back as one item. Each must be an item of its own in the list."
    if type(sample) is type(outcome.value) is list and len(items) != len(sample):
        if items and all(type(item) is str and len(item) == 1 for item in items):
            return "+= adds a string to a list letter by letter. append adds it as one item."
        if len(items) == 1:
            return (
                "The list has only one item. Is append after the loop? Is return inside the loop?"
            )
        return f"The list has {len(items)} items. Count by hand how often your loop runs."
    printed = any(str(option) in outcome.transcript for option in options)
    return slip_in_value(outcome._replace(transcript=repr(sample) if printed else ""), sample)


def never_drawn(name: str, options: Sequence[Any], draws: list[tuple[Any, ...]]) -> Failure | None:
    seen = {item for each in draws for item in each}
    missing = [option for option in options if option not in seen]
    if not missing:
        return None
    end = {options[0]: "first", options[-1]: "last"}.get(missing[0])
    advice = f"The {end} option is never drawn. Check that end of your random range."
    text = f"In {len(draws):,} calls of {name}(), {missing[0]!r} never came up."
    return Failure(text, advice if end else "")


def random_draws(options: Sequence[Any], *, length: int | None = None) -> Case:
    """The function returns one of `options` (or a list of `length`), and each can come up."""

    options = list(options)

    def case(trial: Trial) -> Failure | None:
        draws = draw(trial, options, length, 25 * max(6, len(options)))
        if isinstance(draws, Failure):
            return draws
        for period in range(2, len(draws) // 3):
            if draws[period:] == draws[:-period]:
                text = f"The results of {trial.name}() came round again every {period} calls."
                return Failure(text, FOLLOWS_A_PATTERN)
        return never_drawn(trial.name, options, draws)

    return case
