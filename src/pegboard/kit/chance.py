"""Cases for functions that use chance. They look at many calls, never at one expected draw."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .examples import example
from .failures import Failure, changed_input, slip_in_value, stopped
from .transcripts import first_difference, typed
from .trials import Case, Trial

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
            printed = any(str(option) in outcome.transcript for option in options)
            shown = repr(sample) if printed else ""
            slip = slip_in_value(outcome._replace(transcript=shown), sample)
            if length and type(items) is list and len(items) == 1:
                slip = "The list has only one item. Is return inside the loop?"
            return Failure(f"{trial.name}()\n{text}", slip)
        if outcome.changed:
            return changed_input(trial.name, (), outcome)
        draws.append(tuple(items))
    if len(set(draws)) == 1:
        return Failure(
            f"{trial.name}()\nreturned {outcome.value!r} at each of {count} calls.",
            "The result never changes. Draw it inside the function, and set no seed there.",
        )
    return draws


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
        return never_drawn(trial.name, options, draws)

    return case
