"""The hidden cases of `mastermind_console`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ..kit.console import ALL_RED, COLORS, REVEAL, codes_shown, secret_in, unseeded
from ..kit.examples import Example
from ..kit.failures import WRONG, Failure
from ..kit.trials import Case, Trial, all_of
from .randomness import Randomness
from .scoring import no_repeats, pairs, score, some_repeat
from .shrinking import scripted
from .tables import Table
from .wrong_scorers import Scorer, wrong_scorers

new_code = Randomness(COLORS, 4)

_MENU = "\n".join(["Make a guess of four colors:", *(f"{n} - {c}" for n, c in enumerate(COLORS))])
_DIGITS = [str(number) for number in range(len(COLORS))]


def _entry(typed: Sequence[str]) -> tuple[str, list[str]]:
    """Return the transcript of typing these answers as one guess, and the guess."""
    lines, guess, prompt = [_MENU], [], "Guess color:"
    for answer in typed:
        lines.append(f"{prompt} «{answer}»")
        if answer in _DIGITS:
            guess.append(COLORS[int(answer)])
            prompt = "Guess color:"
        else:
            negative = answer.startswith("-")
            kind = "{guess|number}" if negative else "guess" if answer.isdigit() else "number"
            lines.append(f"Invalid {kind}, try again:")
            prompt = "{Guess color:|}"  # the message itself may be the prompt
    return "\n".join(lines), guess


def guesses(*typed: Sequence[str]) -> list[Case]:
    """`getGuess` is given each of these rows of answers."""

    def case_for(answers: Sequence[str]) -> Case:
        shows, guess = _entry(answers)
        return Example((), guess, f"{shows}\n...")

    return [scripted(each, case_for, lambda answer: answer not in _DIGITS) for each in typed]


def _as_clue(scorer: Scorer) -> Callable[..., list[int]]:
    def clue(guess: Sequence[str], code: Sequence[str]) -> list[int]:
        black, white = scorer(guess, code)
        return [1] * white + [2] * black

    return clue


clue = _as_clue(score)


def _is_clue(value: Any) -> bool:
    return type(value) is list and all(type(each) in (int, float) for each in value)


def _upward(value: Any) -> Any:
    return value[::-1] if _is_clue(value) and value == sorted(value, reverse=True) else value


def _sorted(value: Any) -> Any:
    return sorted(value) if _is_clue(value) else value


def _twos(value: Any) -> Any:
    return value.count(2) if _is_clue(value) else None


def _unsorted(_inputs: object, values: list[Any], expected: list[Any]) -> str:
    if list(map(_sorted, values)) == expected:
        return "The clue is not sorted, so its order gives the positions away."
    return ""


def _special_win(_inputs: object, values: list[Any], expected: list[Any]) -> str:
    wrong = {repr(right) for got, right in zip(values, expected, strict=True) if got != right}
    if wrong == {"[2, 2, 2, 2]"}:
        return "A win needs no special value. Its clue is four 2s, like any other."
    return ""


clues_table = Table(
    clue,
    lambda seed: pairs(COLORS, seed),
    {
        **{_as_clue(scorer): text for scorer, text in wrong_scorers(COLORS, console=True).items()},
        lambda guess, code: sorted(set(clue(guess, code))): "Each kind of clue is given once at"
        " most. Every matching peg earns its own 1 or 2.",
    },
    accept=_upward,
    signs=(_unsorted, _special_win),
)
exact_matches = clues_table.agrees(on=_twos)
clue_without_repeats = clues_table.agrees(no_repeats, on=_sorted)
clue_with_repeats = clues_table.agrees(some_repeat, on=_sorted)
sorted_and_harmless = clues_table.agrees(
    on=lambda value: (_twos(value), value == _sorted(value)), unchanged=True
)

_OPENING = "The secret code has been chosen. You have 10 tries to guess the code."
_AGAIN = "Would you like to play again? (Y/N)"
_GOODBYE = "Thank you for playing. Good-bye!"


def _numbers(code: Sequence[str]) -> list[str]:
    return [str(COLORS.index(color)) for color in code]


def _misses(code: list[str], count: int) -> list[list[str]]:
    """Return varied wrong guesses: near ones, rotations and strangers."""
    other = next(color for color in COLORS if color not in code)
    pool = [[*code[:3], other], [*code[1:], other], [other] * 4, [code[2], other, code[0], code[3]]]
    return [_numbers(pool[index % len(pool)]) for index in range(count)]


def _game(code: list[str], entries: Sequence[Sequence[str]], *, clues: bool = False) -> str:
    """Return a game's transcript. One behavior judges the `clues`, so that they cost once."""
    lines = [_OPENING]
    for number, typed in enumerate(entries, start=1):
        shows, guess = _entry(typed)
        lines += [shows, "Your guess is:", str(guess)]
        if guess == code:
            lines.append(f"Correct! You finished in {number} guesses")
        else:
            lines.append(f"Your clue is: {clue(guess, code)}" if clues else "Your clue is:\n...")
            lines.append(
                f"You have {10 - number} guesses left" if number < 10 else f"{REVEAL} {code}"
            )
    return "\n".join(lines)


def _secret(trial: Trial, seed: int, ambient: int = 0) -> list[str] | Failure:
    if (seed, ambient) not in trial.memo:
        outcome = trial.call(seed, player=ALL_RED, seed=ambient)
        trial.memo[seed, ambient] = secret_in(trial.name, seed, outcome)
    return trial.memo[seed, ambient]  # type: ignore[no-any-return]


def _one_game(seed: int, misses: int, *, typos: bool = False) -> Case:
    """Judge a game up to its result. What comes after is another behavior."""

    def case_for(code: list[str], wrong: Sequence[Sequence[str]]) -> Case:
        shows = _game(code, [*wrong, _numbers(code)][:10], clues=misses < 9) + "\n..."
        never = ["You have 0 guesses left"]
        return Example((seed,), shows=shows, never=never, may_end=("waiting", "exit"))

    def case(trial: Trial) -> Failure | None:
        code = _secret(trial, seed)
        if isinstance(code, Failure):
            return code
        entries = _misses(code, misses)
        if 0 < misses < 9 and len(set(code)) > 1:  # all four colors, and still no win
            entries[-1] = _numbers([*code[1:], code[0]])
        if typos:
            entries[0] = ["9", *entries[0][:2], "oops", *entries[0][2:]]
        return scripted(entries, partial(case_for, code))(trial)

    return case


rounds_and_wins = all_of([_one_game(11, 0), _one_game(12, 3, typos=True), _one_game(13, 4)])
ten_tries = all_of([_one_game(11, 10), _one_game(12, 9)])


def _two_secrets(trial: Trial, seed: int, ambient: int = 0) -> list[list[str]]:
    """Win the first game at once, ask for another, and lose that. Return what is revealed."""
    first = _secret(trial, seed, ambient)
    if isinstance(first, Failure):
        return []
    outcome = trial.call(seed, player=[*_numbers(first), "y", *ALL_RED], seed=ambient)
    return [first, *codes_shown(outcome.transcript)[1:2]]


def replay(trial: Trial) -> Failure | None:
    first = _secret(trial, 11)
    if isinstance(first, Failure):
        return first
    won = f"{_game(first, [_numbers(first)])}\n{_AGAIN}"
    cases = [Example((11,), shows=f"{won} «{no}»\n{_GOODBYE}") for no in ("n", "N", "maybe", "")]
    cases += [
        Example((11,), shows=f"{won} «{yes}»\n{_OPENING}\n...", may_end=("waiting",))
        for yes in "yY"
    ]
    if failure := all_of(cases)(trial):
        return failure
    # Two games share a code once in 1,296 times, so one such pair proves nothing.
    games = (_two_secrets(trial, seed, seed) for seed in range(11, 15))
    if not any(len(codes) == 2 and codes[0] != codes[1] for codes in games):
        return Failure(
            WRONG,
            "After «y», the second game had the same code as the first, with every seed tried.",
            mistake="A new game keeps the old code. Make a code at the start of each game, and"
            " set the seed only once, before the first.",
        )
    second = _two_secrets(trial, 11)[-1]
    again = _game(second, [*_misses(second, 2), _numbers(second)])
    twice = f"{won} «y»\n{again}\n{_AGAIN}"
    leaves = Example((11,), shows=f"{twice} «n»\n{_GOODBYE}")
    third = Example((11,), shows=f"{twice} «y»\n{_OPENING}\n...", may_end=("waiting",))
    if failure := leaves(trial) or third(trial):
        return failure
    lost = f"{_game(first, _misses(first, 10))}\n{_AGAIN} «y»\n{_OPENING}\n..."
    after_a_loss = Example((11,), shows=lost, may_end=("waiting",))
    return None if ten_tries(trial) else after_a_loss(trial)  # a wrong tenth try costs once


def _escapes_the_seed(trial: Trial) -> bool:
    """Tell whether a stand-in hides a `generateCode` that has passed, but that no seed repeats."""
    if "generateCode" not in trial.stand_ins:
        return False
    own = Trial(trial.workspace, "generateCode", trial.seed)
    return own.calls([()] * 20) != own.calls([()] * 20) and not new_code.fresh(own)


def seeding(trial: Trial) -> Failure | None:
    if _escapes_the_seed(trial):
        return Failure(
            WRONG,
            "After the same seed, generateCode() gave other codes the second time.",
            mistake="No seed can repeat these games. In generateCode, draw with the functions of"
            " random, and set no seed.",
        )
    for seed in (0, 11, 2024):
        code = _secret(trial, seed)
        if isinstance(code, Failure):
            return code
        if _two_secrets(trial, seed) != _two_secrets(trial, seed, ambient=1):
            return unseeded(seed)
    if all(_secret(trial, seed) == _secret(trial, 0) for seed in (11, 2024, 12, 13)):
        return Failure(WRONG, "Five different seeds gave the same code. Use seedValue as the seed.")
    return None
