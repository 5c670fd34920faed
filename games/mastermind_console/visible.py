"""Checks the console game's `main`, whose secret code can be learnt only by playing."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .examples import Example
from .failures import WRONG, Failure, stopped, wrong_line
from .seam import Outcome
from .transcripts import Difference, tidy, words
from .trials import Case, Trial

COLORS = ("red", "orange", "yellow", "green", "blue", "purple")
REVEAL = "No more guesses, the hidden colors were:"
ALL_RED = ["0"] * 60  # enough to lose a game. Asked to play again, it is no yes.

_REDS = ["red"] * 4
_ENDING = re.compile(r"hidden\W*colors\W*were(?P<lost>[^«]*)|you\W*finished\W*in", re.IGNORECASE)
_MOST_SEEDS = 300  # a code of the documented shape stays away this long once in 10**12 runs


def codes_shown(transcript: str) -> list[list[str]]:
    """Return the secret of each game that was played by guessing only red."""
    return [
        [word for word in words(end["lost"] or "red " * 4) if word in COLORS][:4]
        for end in _ENDING.finditer(transcript)
    ]


def _is_lost(transcript: str) -> bool:
    ending = _ENDING.search(transcript)
    return bool(ending and ending["lost"])


def secret_in(name: str, seed: int, outcome: Outcome) -> list[str] | Failure:
    """Return the first secret of a call that was played with ALL_RED."""
    codes = codes_shown(outcome.transcript)
    if codes[:1] == [_REDS] and _is_lost(outcome.transcript):
        text = f"{name}({seed})\nrevealed the code {_REDS}, after that guess had missed ten times."
        advice = "Either the last guess is shown in place of the code, or a win goes unnoticed."
        return Failure(WRONG, text, "reveals the guess", advice)
    if codes and len(codes[0]) == 4:
        return codes[0]
    if outcome.problem and outcome.problem.kind != "waiting":
        return stopped(name, (seed,), outcome)
    rounds = re.split(r"(?<=»)", outcome.transcript)
    before = [line for line in "".join(rounds[:41]).split("\n") if words(line)]
    expected = f"{REVEAL} (and the four colors)"
    failure = wrong_line(name, (seed,), Difference(0, before[:-1], expected, "".join(before[-1:])))
    reason = "The check learns your secret code by losing a game, so that ending has to work."
    return failure._replace(text=f"{failure.text}\n{reason}")


def console_game(code: Sequence[str], shows: str, *, after_misses: int = 0) -> Case:
    """`main` shows this when its secret is `code`, after some guesses that are not compared.

    The check looks for a seed whose secret has the same shape, and renames the colors to fit.
    """
    absent = next(number for number, color in enumerate(COLORS) if color not in code)
    shows = f"...\n«{absent}»\n" * 4 * after_misses + tidy(shows)

    def case(trial: Trial) -> Failure | None:
        key = ("seed", tuple(code))
        found = trial.memo[key] = trial.memo.get(key) or _find_seed(trial, code)
        if isinstance(found, Failure):
            return found
        seed, secret = found
        goes_on = ("waiting",) if shows.endswith("...") else ()
        game = Example((seed,), shows=_recolored(shows, code, secret), may_end=goes_on, seed=seed)
        failure = game(trial)
        return failure and failure._replace(text=f"With the secret code {secret}:\n{failure.text}")

    return case


def unseeded(seed: int) -> Failure:
    return Failure(
        WRONG,
        f"main({seed}) was called twice, and the games had different codes.",
        mistake="The seed is not used. Call random.seed with seedValue before any code is made,"
        " and nowhere else.",
    )


def _shape(code: Sequence[str]) -> list[int]:
    return [code.index(color) for color in code]


def _find_seed(trial: Trial, code: Sequence[str]) -> tuple[int, list[str]] | Failure:
    for seed in range(_MOST_SEEDS):
        # `random` is seeded for it too, so that a `main` without a seed gets this far.
        secret = secret_in(trial.name, seed, trial.call(seed, player=ALL_RED, seed=seed))
        if isinstance(secret, Failure):
            return secret
        if _shape(secret) == _shape(code):
            again = trial.call(seed, player=ALL_RED, seed=seed + 1)
            return (
                (seed, secret) if secret_in(trial.name, seed, again) == secret else unseeded(seed)
            )
    text = f"With {_MOST_SEEDS} different seeds, the code was never like {list(code)}."
    return Failure(WRONG, f"{text}\nDoes each seed give a new random code, repeats allowed?")


def _recolored(shows: str, code: Sequence[str], secret: Sequence[str]) -> str:
    names = dict(zip(code, secret, strict=True))
    spare = (color for color in COLORS if color not in secret)
    names |= dict(zip((color for color in COLORS if color not in code), spare, strict=True))
    shows = re.sub(f"'({'|'.join(COLORS)})'", lambda color: repr(names[color[1]]), shows)
    return re.sub("«([0-5])»", lambda n: f"«{COLORS.index(names[COLORS[int(n[1])]])}»", shows)
