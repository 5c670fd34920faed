"""Checks the console game's `main`, whose secret code can be learnt only by playing.

A check loses a game on purpose, by typing FIRST_COLOR_ONLY, and reads the code that `main` then
reveals. It can then call `main` with the same seed again, and knows what should happen.
"""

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
    """Return the lines of a reply, without the menu and the prompt that `opening` has too."""
    known = [[], *map(words, opening.split("\n"))]
    return [line for line in reply.split("\n") if "[" in line or words(line) not in known]


def colors_in(lines: Sequence[str], colors: Sequence[str]) -> list[str]:
    """Return the colors that the lines name, in order."""
    by_word = {color.lower(): color for color in colors}
    return [by_word[word] for word in words(" ".join(lines)) if word in by_word]


@lru_cache(maxsize=256)
def asks_for_a_guess(reply: str, opening: str) -> bool:
    """Tell whether a reply ends in the same question as the opening did."""
    return _last_words(reply) == _last_words(opening)


def _last_words(text: str) -> list[str]:
    """Return the words of the last line, without any numbers."""
    last_line = text.strip().rpartition("\n")[2]
    return re.findall(r"[^\W\d]+", last_line)


def revealed(replies: Sequence[str], colors: Sequence[str]) -> tuple[list[str], int] | None:
    """Return the code of a game that was played with FIRST_COLOR_ONLY, and the tries it took."""
    guess = [colors[0]] * PEGS
    rounds = replies[PEGS::PEGS]  # what was shown after the last peg of each guess
    shown = [colors_in(news_in(reply, replies[0]), colors) for reply in rounds]
    for number, (reply, named) in enumerate(zip(rounds, shown, strict=True), start=1):
        # Every round repeats the same guess, so a round that names other colors shows the code.
        is_news = number > 1 and named != shown[0] and len(named) >= PEGS
        is_over = not asks_for_a_guess(reply, replies[0])
        is_lost_at_once = number == 1 and is_over and len(named) >= PEGS
        if (is_news or is_lost_at_once) and named[-PEGS:] != guess:
            return named[-PEGS:], number
        if is_over:
            is_won = number == 1 and not CLUE.search(reply) and set(named) <= {colors[0]}
            return (guess, number) if is_won or is_news else None
    return None


def secret_in(name: str, seed: int, outcome: Outcome, colors: Sequence[str]) -> list[str] | Failure:
    """Return the first secret of a call that was played with FIRST_COLOR_ONLY."""
    code, tries = revealed(outcome.replies, colors) or ([], 0)
    if code == [colors[0]] * PEGS and tries > 1:
        text = f"{name}({seed})\nrevealed the code {code}, though that very guess had not won."
        return Failure(text)
    if outcome.problem and not outcome.is_waiting and tries <= 1:
        return stopped(name, (seed,), outcome)
    if code:
        return code
    seen = "The check found no hidden colors in what it showed."
    replies = outcome.replies
    if outcome.is_waiting and all(asks_for_a_guess(reply, replies[0]) for reply in replies[::PEGS]):
        count = len(outcome.typed)
        seen = (
            f"It still asked for more after {count} answers, enough for {count // PEGS} guesses."
            " A game is lost at the tenth miss."
        )
    return Failure(
        f"{name}({seed})\nwas given «0» for every peg. {seen}\n"
        "The check learns your secret code by losing a game, so that ending has to work."
    )


def first_secret(
    trial: Trial, seed: int, colors: Sequence[str], ambient: int = 0
) -> list[str] | Failure:
    """Learn the first code of `main(seed)` by losing. `ambient` seeds `random` before the call."""
    if (seed, ambient) not in trial.memo:
        outcome = trial.call(seed, player=FIRST_COLOR_ONLY, seed=ambient)
        secret = secret_in(trial.name, seed, outcome, colors)
        if secret == [colors[0]] * PEGS and _ends_at_once(trial, seed, ["1"] * PEGS, ambient):
            secret = Failure(
                f"{trial.name}({seed})\nended its game after one guess, both when every peg was «0»"
                " and when every peg was «1».\nAt least one of those is not the code."
            )
        trial.memo[seed, ambient] = secret
    return trial.memo[seed, ambient]  # type: ignore[no-any-return]


def _ends_at_once(trial: Trial, seed: int, guess: list[str], ambient: int) -> bool:
    replies = trial.call(seed, player=guess, seed=ambient).replies
    return ends_the_game(replies)


def ends_the_game(replies: Sequence[str]) -> bool:
    """Tell whether the first guess was the last of its game."""
    return len(replies) > PEGS and not asks_for_a_guess(replies[PEGS], replies[0])


def in_any_order(shows: str) -> str:
    """Let each clue of a transcript be printed in any order, with or without commas."""

    def forms(clue: re.Match[str]) -> str:
        orders = list(dict.fromkeys(permutations(re.findall("[12]", clue[0]))))
        as_lists = [f"[{', '.join(order)}]" for order in orders]
        as_digits = ["".join(order) for order in orders]
        return "{" + "|".join(as_lists + as_digits) + "}"

    return CLUE.sub(forms, shows)


def game(colors: Sequence[str], code: Sequence[str], shows: str, *, after_misses: int = 0) -> Case:
    """Return a case in which `main` must show this transcript when its secret is `code`.

    First come `after_misses` wrong guesses, which are not compared. The case looks for a seed whose
    secret has the same pattern of repeats as `code`, and renames the colors to fit.
    """
    colors = list(colors)
    absent = next(number for number, color in enumerate(colors) if color not in code)
    shows = f"...\n«{absent}»\n" * PEGS * after_misses + in_any_order(dedent(shows).strip())

    def case(trial: Trial) -> Failure | None:
        key = ("seed", tuple(code))
        if key not in trial.memo:
            trial.memo[key] = _find_seed(trial, code, colors)
        search: tuple[int, list[str]] | Failure = trial.memo[key]
        if isinstance(search, Failure):
            return search
        seed, secret = search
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
    if not ends_the_game(outcome.replies):
        return [first]
    second = revealed(outcome.replies[PEGS + 1 :], colors)
    return [first, second[0]] if second else [first]


def new_code_each_game(colors: Sequence[str]) -> Case:
    """Return a case in which the second game must have another code than the first.

    Two games share a code by chance once in 1,296 times, so four seeds are tried.
    """

    def case(trial: Trial) -> Failure | None:
        games = (two_secrets(trial, seed, colors, seed) for seed in range(11, 15))
        if all(len(codes) == 2 and codes[0] == codes[1] for codes in games):
            return Failure(
                "After «y», the second game had the same code as the first, with every seed tried.",
                "Each game needs a new code.",
            )
        first = first_secret(trial, 11, colors)
        return first if isinstance(first, Failure) else None

    return case


def unseeded(seed: int) -> Failure:
    """Return the failure for a `main` that does not use its seed."""
    return Failure(
        f"main({seed}) was called twice, and the games had different codes.",
        "The same seedValue must always give the same codes.",
    )


def _shape(code: Sequence[str]) -> list[int]:
    """Return a code's pattern of repeats: red, blue, red, green is [0, 1, 0, 3]."""
    return [code.index(color) for color in code]


def _find_seed(
    trial: Trial, code: Sequence[str], colors: Sequence[str]
) -> tuple[int, list[str]] | Failure:
    """Find a seed whose secret has the shape of `code`. Return the seed and that secret."""
    for seed in range(_MOST_SEEDS):
        # `random` is seeded for it too, so that a `main` without a seed gets this far.
        secret = first_secret(trial, seed, colors, seed)
        if isinstance(secret, Failure):
            return secret
        if _shape(secret) == _shape(code):
            is_seeded = first_secret(trial, seed, colors, seed + 1) == secret
            return (seed, secret) if is_seeded else unseeded(seed)
    text = f"With {_MOST_SEEDS} different seeds, the revealed code was never like {list(code)}."
    return Failure(f"{text}\nEvery code should be possible, with any color in any place.")


def _recolored(
    shows: str, code: Sequence[str], secret: Sequence[str], colors: Sequence[str]
) -> str:
    """Rename the colors and their numbers in a transcript for `code`, to make it fit `secret`."""
    new_color = dict(zip(code, secret, strict=True))
    not_in_code = [color for color in colors if color not in code]
    not_in_secret = [color for color in colors if color not in secret]
    new_color.update(zip(not_in_code, not_in_secret, strict=True))

    def new_answer(typed: re.Match[str]) -> str:
        color = new_color[colors[int(typed[1])]]
        return f"«{colors.index(color)}»"

    shows = re.sub(f"'({'|'.join(colors)})'", lambda quoted: repr(new_color[quoted[1]]), shows)
    return re.sub(r"«(\d)»", new_answer, shows)
