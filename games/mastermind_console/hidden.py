"""Known wrong programs and typed games, for the hidden tests of `mastermind_console`.

`main` keeps its code secret, so a test first learns it by losing a game. It then plays the same
seed again, and compares the transcript with the solution's for that code.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import Any

from pegboard import (
    Case,
    Failure,
    ProblemKind,
    Trial,
    all_of,
    randomness,
    solution,
    talks_like_solution,
    words,
)

from ..pegs.scoring import score
from ..pegs.wrong_scorers import Scorer, wrong_scorers
from .visible import (
    CLUE,
    FIRST_COLOR_ONLY,
    PEGS,
    TRIES,
    ends_the_game,
    first_secret,
    in_any_order,
    new_code_each_game,
    revealed,
    two_secrets,
    unseeded,
)

_GOES_ON = (ProblemKind.WAITING, ProblemKind.EXIT)


def _colors() -> list[str]:
    return list(solution().names["COLORS"])


def _as_clue(scorer: Scorer) -> Callable[..., list[int]]:
    """Turn a scorer that returns `(black, white)` into one that returns a list of 1s and 2s."""

    def clue(guess: Sequence[str], code: Sequence[str]) -> list[int]:
        black, white = scorer(guess, code)
        return [1] * white + [2] * black

    return clue


def wrong_clues(colors: Sequence[str]) -> dict[str, list[Callable[..., list[int]]]]:
    """Return the known wrong versions of `CheckGuess`, under the sentence that names each."""
    again = "A peg that has already earned a 2 is being counted again as a 1."
    mistakes = {}
    for sentence, scorers in wrong_scorers(colors, again).items():
        mistakes[sentence] = [_as_clue(scorer) for scorer in scorers]
    once = "Each kind of clue is given once at most. Every matching peg earns its own 1 or 2."
    mistakes[once] = [lambda guess, code: sorted(set(_as_clue(score)(guess, code)))]
    return mistakes


def _is_clue(value: Any) -> bool:
    return type(value) is list and all(type(item) in (int, float) for item in value)


def upward(value: Any) -> Any:
    """Reverse a clue that is sorted downward. Leave any other value as it is."""
    return value[::-1] if _is_clue(value) and value == sorted(value, reverse=True) else value


def in_order(value: Any) -> Any:
    """Sort a clue, so that its order is not judged. Leave any other value as it is."""
    return sorted(value) if _is_clue(value) else value


def is_sorted(value: Any) -> bool:
    """Tell whether a clue has something to sort, and has it in order."""
    return _is_clue(value) and len(value) > 1 and value == sorted(value)


def twos(value: Any) -> Any:
    """Count the 2s in a clue."""
    return value.count(2) if _is_clue(value) else None


def _after_bad_answers(shown: str) -> str:
    """Loosen a transcript after each invalid answer.

    The prompt need not be repeated after the message, and a negative number may get either of the
    two messages. `{a|b}` in a transcript accepts `a` or `b`.
    """
    replies = (solution().call("getGuess", player=[bad]).replies[1] for bad in ("99", "x"))
    messages = [reply.split("\n")[0] for reply in replies]
    lines = shown.split("\n")
    valid = [str(number) for number in range(len(_colors()))]
    for index, line in enumerate(lines[:-2]):
        answer = re.search("«(.*)»", line)
        if answer and answer[1] not in valid and lines[index + 1] in messages:
            if answer[1].startswith("-"):
                lines[index + 1] = "{" + "|".join(messages) + "}"
            lines[index + 2] = re.sub("(.*?) *«", r"{\1|} «", lines[index + 2])
    return "\n".join(lines)


def guesses(*rows: Sequence[str], **options: Any) -> list[Case]:
    """Return a case for each row of answers to `getGuess`. It may print more afterwards."""

    def loosen(shown: str) -> str:
        return f"{_after_bad_answers(shown)}..."

    return [talks_like_solution(typed=row, loosen=loosen, **options) for row in rows]


def _numbers(code: Sequence[str]) -> list[str]:
    """Return what a player types to guess this code."""
    return [str(_colors().index(color)) for color in code]


def _misses(code: list[str], count: int) -> list[list[str]]:
    """Return `count` different kinds of wrong guess in turn, as the player types them."""
    other = next(color for color in _colors() if color not in code)
    pool = [
        [*code[:-1], other],
        [*code[1:], other],
        [other] * PEGS,
        [code[2], other, code[0], *code[3:]],
    ]
    return [_numbers(pool[index % len(pool)]) for index in range(count)]


def _loosened(shown: str, *, clues: bool, until: str) -> str:
    """Cut a transcript off at the `result`, the last game's `opening`, or its `end`.

    Clues are compared only with `clues`, so that a wrong clue costs in one behavior only.
    """
    if until == "result":
        shown = shown.rpartition("\n")[0] + "\n..."
    elif until == "opening":
        before, _, last_game = shown.rpartition("»\n")
        shown = f"{before}»\n{last_game.splitlines()[0]}\n..."
    return _after_bad_answers(in_any_order(shown) if clues else CLUE.sub("\n...", shown))


def _plays(
    seed: int,
    codes: list[list[str]],
    steps: list[Any],
    until: str,
    clues: bool = False,
    **options: Any,
) -> Case:
    """Return a case in which `main(seed)` must talk as the solution would.

    `codes` are the secrets of its games, and `steps` what the player types.
    """
    case = talks_like_solution(
        seed,
        typed=steps,
        loosen=partial(_loosened, clues=clues, until=until),
        returning={"generateCode": codes},
        may_end={"result": _GOES_ON, "opening": _GOES_ON[:1], "end": ()}[until],
        **options,
    )
    # A case caches the solution's transcript, so students with the same secrets share one.
    return solution().once(repr((seed, codes, steps, until, clues, options)), lambda: case)


def _asks(seed: int, codes: list[list[str]], steps: list[Any], until: str) -> Case:
    """Return a case that judges only when `main` asks for input, and not what it prints."""
    case = _plays(seed, codes, steps, until, on=["questions"])

    def goes_on(trial: Trial) -> Failure | None:
        if failure := case(trial):
            return failure
        answers = list(chain(*steps))
        if until != "opening" or trial.call(seed, player=answers).is_waiting:
            return None
        failure = _plays(seed, codes, steps, until)(trial)
        if failure and failure.symptom.typed == answers:
            return failure
        return Failure(f"{trial.name}({seed}) ended after «{steps[-1][-1]}» to playing again.")

    return goes_on


def _secret(trial: Trial, seed: int) -> list[str] | Failure:
    return first_secret(trial, seed, _colors())


def _no_guesses_left() -> str:
    """Return the line that counts the guesses, as it would read with none left."""
    missed = solution().call(
        "main", 0, player=["0"] * PEGS, returning={"generateCode": [_colors()[1:2] * PEGS]}
    )
    line = next(line for line in missed.replies[-1].split("\n") if str(TRIES - 1) in words(line))
    return line.replace(str(TRIES - 1), "0")


def one_game(seed: int, *, misses: int, typos: bool = False, **options: Any) -> Case:
    """Return a case of one game with this many misses. It is judged only up to its result."""

    def case(trial: Trial) -> Failure | None:
        code = _secret(trial, seed)
        if isinstance(code, Failure):
            return code
        guesses = _misses(code, misses)
        is_short = misses < TRIES - 1
        if misses and is_short and len(set(code)) > 1:  # all its colors, and still no win
            guesses[-1] = _numbers([*code[1:], code[0]])
        if typos:
            guesses[0] = ["9", *guesses[0][:2], "oops", *guesses[0][2:]]
        steps = [*guesses, _numbers(code)][:TRIES]
        never = [_no_guesses_left()]
        return _plays(seed, [code], steps, "result", is_short, never=never, **options)(trial)

    return case


def counts_the_tries(trial: Trial) -> Failure | None:
    """Fail unless a win reports the tries it took, and every game is lost at the tenth miss."""
    code = _secret(trial, 11)
    if isinstance(code, Failure):
        return code

    # Lose the first game. Then win the first, and lose the second.
    openings: list[list[str]] = [[]]

    def numbers_after_win(misses: int) -> list[str]:
        answers = [*chain(*_misses(code, misses)), *_numbers(code)]
        return re.findall(r"\d+", trial.call(11, player=answers).replies[-1])

    if ends_the_game(trial.call(11, player=_numbers(code)).replies):
        openings.append([*_numbers(code), "y"])
        first, fifth = numbers_after_win(0), numbers_after_win(4)
        if first and first == fifth:
            return Failure("main(11) shows the same numbers after a win in one guess and in five.")
    for game, opening in enumerate(openings, start=1):
        replies = trial.call(11, player=[*opening, *FIRST_COLOR_ONLY]).replies[len(opening) :]
        ending = revealed(replies, _colors())
        if not ending:
            continue
        secret, tries = ending
        if tries != TRIES and secret != _colors()[:1] * PEGS:
            if game == 1 and (failure := one_game(11, misses=TRIES)(trial)):
                return failure
            text = f"In main(11), game {game} was lost after {tries} tries."
            return Failure(f"{text} Each game gives ten.")
    return None


def _two_secrets(trial: Trial, seed: int, ambient: int = 0) -> list[list[str]]:
    return two_secrets(trial, seed, _colors(), ambient)


def replay(trial: Trial) -> Failure | None:
    """Fail unless y or Y, and no other answer, starts another game with a new code."""
    first = _secret(trial, 11)
    if isinstance(first, Failure):
        return first
    win = _numbers(first)
    cases = [_asks(11, [first], [[*win, no]], "end") for no in ("n", "N", "maybe", "")]
    cases += [_asks(11, [first], [[*win, yes]], "opening") for yes in "yY"]
    if failure := all_of([*cases, new_code_each_game(_colors())])(trial):
        return failure
    codes = _two_secrets(trial, 11)
    if len(codes) < 2:
        return Failure(
            "main(11) was won at once. After «y», the second game got «0» for every peg.\n"
            "The test found no hidden colors in what that game showed."
        )
    twice = [*win, "y", *chain(*_misses(codes[1], 2)), *_numbers(codes[1])]
    cases = [
        _asks(11, codes, [[*twice, "n"]], "end"),
        _asks(11, codes, [[*twice, "y"]], "opening"),
    ]
    if failure := all_of(cases)(trial):
        return failure
    lost = one_game(11, misses=TRIES, on=["questions"])
    won_at_the_last_try = one_game(12, misses=TRIES - 1, on=["questions"])
    if lost(trial) or won_at_the_last_try(trial):
        return None  # a wrong tenth try is charged in another behavior
    return _asks(11, [first], [[*chain(*_misses(first, TRIES)), "y"]], "opening")(trial)


def _escapes_the_seed(trial: Trial) -> bool:
    """Tell whether `generateCode` is random in a way that `random.seed` does not control."""
    own = Trial(trial.workspace, "generateCode", trial.seed)
    outcomes = own.calls([()] * 20)
    for outcome in outcomes:  # its own tests charge these faults
        is_a_code = type(outcome.value) is list and all(peg in _colors() for peg in outcome.value)
        if outcome.changed or not is_a_code:
            return False
    is_random = not randomness(_colors(), length=PEGS)(own)
    return is_random and outcomes != own.calls([()] * 20)


_UNREPEATABLE = Failure(
    "After the same seed, generateCode() gave other codes the second time.",
    "No seed can repeat these games, since the draws of generateCode do not follow it.",
)


def seeding(trial: Trial) -> Failure | None:
    """Fail unless the same seed gives the same games, and other seeds give other games."""
    # A stand-in would hide this fault, which no other exercise charges.
    if "generateCode" in trial.stand_ins and _escapes_the_seed(trial):
        return _UNREPEATABLE
    for seed in (0, 11, 2024):
        code = _secret(trial, seed)
        if isinstance(code, Failure):
            return code
        if _two_secrets(trial, seed) != _two_secrets(trial, seed, ambient=1):
            return _UNREPEATABLE if _escapes_the_seed(trial) else unseeded(seed)
    if all(_secret(trial, seed) == _secret(trial, 0) for seed in (11, 2024, 12, 13)):
        return Failure("With five different seeds, main revealed the same code.")
    return None
