"""Checks the console game's `main`, whose secret code can be learnt only by playing."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations
from textwrap import dedent

from pegboard import Case, Failure, Outcome, ProblemKind, Trial, example, stopped, words

PEGS, TRIES = 4, 10
FIRST_COLOR_ONLY = ["0"] * 15 * PEGS  # enough to lose a game. Asked to play again, it is no yes.
CLUE = re.compile(r"\[[12, ]*\]")
_MOST_SEEDS = 300  # a code of the documented shape stays away this long once in 10**12 runs


@lru_cache(maxsize=256)
def news_in(reply: str, opening: str) -> list[str]:
    """Return the lines of a reply, less the menu and the prompt that `opening` has too."""
    known = [[], *map(words, opening.split("\n"))]
    return [line for line in reply.split("\n") if "[" in line or words(line) not in known]


def colors_in(lines: Sequence[str], colors: Sequence[str]) -> list[str]:
    by_word = {color.lower(): color for color in colors}
    return [by_word[word] for word in words(" ".join(lines)) if word in by_word]


@lru_cache(maxsize=256)
def asks_for_a_guess(reply: str, opening: str) -> bool:
    """Tell whether a reply ends in the same question as the opening did."""
    prompts = (
        re.findall(r"[^\W\d]+", text.strip().rpartition("\n")[2]) for text in (reply, opening)
    )
    return next(prompts) == next(prompts)


def revealed(replies: Sequence[str], colors: Sequence[str]) -> tuple[list[str], int] | None:
    """Return the code of a game that was played with FIRST_COLOR_ONLY, and the tries it took."""
    guess, rounds = [colors[0]] * PEGS, replies[PEGS::PEGS]
    shown = [colors_in(news_in(reply, replies[0]), colors) for reply in rounds]
    for number, (reply, named) in enumerate(zip(rounds, shown, strict=True), start=1):
        is_news = number > 1 and named != shown[0] and len(named) >= PEGS
        if is_news and named[-PEGS:] != guess:
            return named[-PEGS:], number
        if not asks_for_a_guess(reply, replies[0]):
            is_won = number == 1 and not CLUE.search(reply) and set(named) <= {colors[0]}
            return (guess, number) if is_won or is_news else None
    return None


def secret_in(name: str, seed: int, outcome: Outcome, colors: Sequence[str]) -> list[str] | Failure:
    """Return the first secret of a call that was played with FIRST_COLOR_ONLY."""
    found = revealed(outcome.replies, colors)
    if found and found[0] == [colors[0]] * PEGS and found[1] > 1:
        return Failure(
            f"{name}({seed})\nrevealed the code {found[0]}, after that guess had missed.",
            "Either the last guess is shown in place of the code, or a win goes unnoticed.",
        )
    if outcome.problem and not outcome.is_waiting and (not found or found[1] == 1):
        return stopped(name, (seed,), outcome)
    if found:
        return found[0]
    return Failure(
        f"{name}({seed})\nwas given «0» for every peg, and never showed the hidden colors.\n"
        "The check learns your secret code by losing a game, so that ending has to work."
    )


def first_secret(
    trial: Trial, seed: int, colors: Sequence[str], ambient: int = 0
) -> list[str] | Failure:
    """Learn the first code of `main(seed)` by losing. `ambient` seeds `random` before the call."""
    if (seed, ambient) not in trial.memo:
        outcome = trial.call(seed, player=FIRST_COLOR_ONLY, seed=ambient)
        trial.memo[seed, ambient] = secret_in(trial.name, seed, outcome, colors)
    return trial.memo[seed, ambient]  # type: ignore[no-any-return]


def in_any_order(shows: str) -> str:
    """Let each clue of a transcript be printed in any order, with or without commas."""

    def forms(clue: re.Match[str]) -> str:
        orders = [*dict.fromkeys(permutations(re.findall("[12]", clue[0])))]
        return (
            "{"
            + "|".join([*(f"[{', '.join(each)}]" for each in orders), *map("".join, orders)])
            + "}"
        )

    return CLUE.sub(forms, shows)


def game(colors: Sequence[str], code: Sequence[str], shows: str, *, after_misses: int = 0) -> Case:
    """`main` shows this when its secret is `code`, after some guesses that are not compared.

    The check looks for a seed whose secret has the same shape, and renames the colors to fit.
    """
    colors = list(colors)
    absent = next(number for number, color in enumerate(colors) if color not in code)
    shows = f"...\n«{absent}»\n" * PEGS * after_misses + in_any_order(dedent(shows).strip())

    def case(trial: Trial) -> Failure | None:
        key = ("seed", tuple(code))
        found = trial.memo[key] = trial.memo.get(key) or _find_seed(trial, code, colors)
        if isinstance(found, Failure):
            return found
        seed, secret = found
        goes_on = [ProblemKind.WAITING] if shows.endswith("...") else []
        recolored = _recolored(shows, code, secret, colors)
        failure = example(seed, shows=recolored, may_end=goes_on, seed=seed)(trial)
        return failure and failure.saying(f"With the secret code {secret}:\n{failure.text}")

    return case


def two_secrets(trial: Trial, seed: int, colors: Sequence[str], ambient: int) -> list[list[str]]:
    """Win the first game at once, ask for another, and lose that. Return what is revealed."""
    first = first_secret(trial, seed, colors, ambient)
    if isinstance(first, Failure):
        return []
    win = [str(colors.index(color)) for color in first]
    outcome = trial.call(seed, player=[*win, "y", *FIRST_COLOR_ONLY], seed=ambient)
    second = revealed(outcome.replies[PEGS + 1 :], colors)
    return [first, second[0]] if second else [first]


def new_code_each_game(colors: Sequence[str]) -> Case:
    """The second game has another code. Two games share one once in 1,296 times, so try four."""

    def case(trial: Trial) -> Failure | None:
        games = (two_secrets(trial, seed, colors, seed) for seed in range(11, 15))
        if all(len(codes) == 2 and codes[0] == codes[1] for codes in games):
            return Failure(
                "After «y», the second game had the same code as the first, with every seed tried.",
                "A new game keeps the old code. Make a code at the start of each game, and set the"
                " seed only once, before the first.",
            )
        first = first_secret(trial, 11, colors)
        return first if isinstance(first, Failure) else None

    return case


def unseeded(seed: int) -> Failure:
    return Failure(
        f"main({seed}) was called twice, and the games had different codes.",
        "The seed is not used. Call random.seed with seedValue before any code is made,"
        " and nowhere else.",
    )


def _shape(code: Sequence[str]) -> list[int]:
    return [code.index(color) for color in code]


def _find_seed(
    trial: Trial, code: Sequence[str], colors: Sequence[str]
) -> tuple[int, list[str]] | Failure:
    for seed in range(_MOST_SEEDS):
        # `random` is seeded for it too, so that a `main` without a seed gets this far.
        secret = first_secret(trial, seed, colors, seed)
        if isinstance(secret, Failure):
            return secret
        if _shape(secret) == _shape(code):
            is_seeded = first_secret(trial, seed, colors, seed + 1) == secret
            return (seed, secret) if is_seeded else unseeded(seed)
    text = f"With {_MOST_SEEDS} different seeds, the code was never like {list(code)}."
    return Failure(f"{text}\nDoes each seed give a new random code, repeats allowed?")


def _recolored(
    shows: str, code: Sequence[str], secret: Sequence[str], colors: Sequence[str]
) -> str:
    names = dict(zip(code, secret, strict=True))
    spare = (color for color in colors if color not in secret)
    names |= dict(zip((color for color in colors if color not in code), spare, strict=True))
    shows = re.sub(f"'({'|'.join(colors)})'", lambda color: repr(names[color[1]]), shows)
    return re.sub(r"«(\d)»", lambda n: f"«{colors.index(names[colors[int(n[1])]])}»", shows)
