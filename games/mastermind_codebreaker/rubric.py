"""The rubric of `mastermind_codebreaker`: one function for each row that a program can judge.

The notebook's test cells call these. Each returns a `Level`: the points, and the reason.
"""

from __future__ import annotations

import ast
from collections.abc import Callable
from functools import cache, lru_cache, wraps
from typing import Any, NamedTuple

import pegboard
from pegboard import Case, Failure, Level, Work

from ..pegs.scoring import no_repeats
from . import hidden
from .pasting import names_in, pasted_scoring

FULL = 5
_GAMES = ("user_guesses", "computer_guesses")
_PRESCRIBED = ("check_guess", *_GAMES)
_no_repeats = cache(no_repeats)


def _row(judge: Callable[[Work], Level]) -> Callable[[], Level]:
    """Make a rubric row of `judge`: it is given the student's work, or 0 if there is none yet."""

    @wraps(judge)
    def row() -> Level:
        work = pegboard.work()
        if not work.program.attempted():
            return Level(0, "Not attempted: no function is written yet.")
        return judge(work)

    return row


@_row
def function_specifications(work: Work) -> Level:
    missing = [name for name in _PRESCRIBED if name not in work.program.attempted()]
    if missing:
        return Level(2, f"Some functions are defined, but not {' or '.join(missing)}.")
    return Level(FULL, "All three functions are defined.")


class _Scored(NamedTuple):
    """What the student's `check_guess` made of one guess and code."""

    is_simple: bool  # no color repeats in either
    black: int
    white: int
    right_black: int
    right_white: int


@lru_cache(maxsize=1)
def _scored(work: Work) -> list[_Scored]:
    """Return the score for each hidden pair, or [] unless all results are pairs of numbers."""
    scored = []
    for pair, got, right in hidden.scores.rows(work.trial("check_guess")):
        if type(got) is not tuple or not hidden.is_pair(got):
            return []
        scored.append(_Scored(_no_repeats(*pair), got[0], got[1], right[0], right[1]))
    return scored


def _counts_black_again(work: Work) -> bool:
    """Tell whether the white count includes the black pegs, wherever no color repeats."""
    simple = [row for row in _scored(work) if row.is_simple]
    return all(row.white == row.right_black + row.right_white for row in simple)


def _first_wrong(work: Work, part: int | None = None) -> Failure | None:
    """Return the first failure of `check_guess`: in the black count (0), the white (1) or any."""

    def pick(value: Any) -> Any:
        if part is not None and type(value) is tuple and len(value) == 2:
            return value[part]
        return value

    return work.fails("check_guess", hidden.scores.only(on=pick))


@_row
def black_pegs(work: Work) -> Level:
    rows = _scored(work)
    if rows and all(row.black == row.right_black for row in rows):
        if _counts_black_again(work):
            return Level(4, "They are counted right, but again as white.", _first_wrong(work))
        return Level(FULL, "They are counted right, and kept out of the white count.")
    if any(row.black > 0 for row in rows) and all(row.black <= row.right_black for row in rows):
        return Level(2, "It finds some black pegs, but not all.", _first_wrong(work, 0))
    return Level(0, "They are not counted right.", _first_wrong(work, 0))


@_row
def white_pegs(work: Work) -> Level:
    rows = _scored(work)
    # What is wrong with the black pegs is charged in their row, so judge these without any.
    if _counts_black_again(work) or any(row.black != row.right_black for row in rows):
        rows = [row for row in rows if row.right_black == 0]
    wrong = [row for row in rows if row.white != row.right_white]
    if rows and not wrong:
        return Level(FULL, "They are counted right, and none twice.")
    if rows and all(not row.is_simple and row.white > row.right_white for row in wrong):
        return Level(2, "Some are counted twice when a color repeats.", _first_wrong(work, 1))
    return Level(0, "They are not counted right.", _first_wrong(work, 1))


def _game_level(work: Work, name: str, right: Case, plays: Case) -> Level:
    """Give full points if the game passes `right`, 3 if it only `plays`, and otherwise 0."""
    if failure := work.fails(name, right):
        if work.fails(name, plays):
            return Level(0, "It does not play this test's game to its end.", failure)
        return Level(3, "It is mostly right: it plays a game, but fails this test.", failure)
    if fault := work.program.loop_fault(name, asking=["input_combination"], playing="check_guess"):
        advice = "Let the loop's own condition say when the game is over."
        return Level(3, "It plays right.", Failure(fault, advice))
    return Level(FULL, "It plays right, with a real loop condition.")


@_row
def user_guesses(work: Work) -> Level:
    return _game_level(work, "user_guesses", hidden.user_game_right, hidden.user_game_plays)


@_row
def computer_guesses(work: Work) -> Level:
    right, plays = hidden.computer_game_right, hidden.computer_game_plays
    return _game_level(work, "computer_guesses", right, plays)


@_row
def guesses_intelligently(work: Work) -> Level:
    failure = work.fails("computer_guesses", hidden.every_guess_fits)
    if not failure:
        return Level(FULL, "Every guess fits all earlier answers.")
    if all(map(hidden.gets_stuck, work.trial("computer_guesses").versions())):
        review = "computer_guesses ran out of time early in a game. Read how it trims its list."
        return Level(2, "It gets stuck early in a game.", failure, review)
    if any(map(hidden.uses_answers, work.trial("computer_guesses").versions())):
        return Level(2, "It uses the answers, but trims wrongly or too little.", failure)
    if not any(map(hidden.guesses_twice, work.trial("computer_guesses").versions())):
        return Level(0, "It never gets as far as a second guess.", Failure(failure.text))
    return Level(0, "In these tests, other answers did not lead to other guesses.", failure)


@_row
def execution(work: Work) -> Level:
    review = "Execution got 0. Give its lower level by hand if it runs after a small repair."
    failure, is_certain = work.failed_cell()
    if is_certain:
        return Level(0, "It does not run as handed in.", failure, review)
    if foreign := work.program.foreign_imports():
        reason = f"It imports {foreign[0]}, which is not part of the standard library."
        return Level(0, reason, review=review)
    doubt = (
        "Execution got full points, but a cell was too slow, needs a keyboard, or failed after a"
        " trial game. Lower it in the formgrader if that cell fails for you too."
    )
    return Level(FULL, "It runs as handed in.", review=doubt if failure else "")


def _counts_wrongly(work: Work, lenient: bool) -> Failure | None:
    """Return the first failure in counting or comparing guesses. `lenient` overlooks slips."""
    return (
        work.fails("user_guesses", hidden.user_game_counts, lenient=lenient)
        or work.fails("computer_guesses", hidden.computer_game_counts, lenient=lenient)
        or work.fails("main", hidden.names_the_winner, lenient=lenient)
    )


@_row
def correctness(work: Work) -> Level:
    if not any(row().points for row in (black_pegs, white_pegs, user_guesses, computer_guesses)):
        return Level(0, "No function gives correct results.")
    failure = work.fails("main", hidden.match_runs)
    if failure and failure.error:
        counting = _counts_wrongly(work, lenient=True)
        if counting and counting.error == failure.error:
            return Level(FULL, "The crash in a whole match is charged under Counting guesses.")
    if not failure and not _first_wrong(work):
        failure = work.fails("check_guess", hidden.returns_a_tuple)
    if not failure and not _counts_wrongly(work, lenient=True):
        failure = _counts_wrongly(work, lenient=False)  # only a slip of wording or of form
    if failure:
        return Level(3, "A whole match shows a further fault.", failure)
    return Level(FULL, "Whole games show no further fault.")


@_row
def function_independence(work: Work) -> Level:
    program, names = work.program, (*_PRESCRIBED, "main")
    for variable, function in program.global_state(*names).items():
        advice = "Hand values to a function as parameters, and back with return."
        text = f"{function} changes the global variable {variable}."
        return Level(0, "There is global state.", Failure(text, advice))
    function, is_certain = pasted_scoring(work, *_GAMES, "main")
    if is_certain:
        advice = "Call check_guess wherever a score is needed, so that scoring is written once."
        text = f"{function} compares the pegs of two codes by itself."
        return Level(0, "The scoring code is there twice.", Failure(text, advice))
    varying = ("input", "input_combination", "random_combination", "random", "choice", "randint")
    doubts = []
    for variable, reader in program.global_state(*names, varying=varying).items():
        doubts.append(f"{reader} reads the global {variable}")
    if function:
        doubts.append(f"{function} counts matching places")
    review = f"Function independence got full points, but {' and '.join(doubts)}. Look at the code."
    return Level(
        FULL, "No global state and no second scorer were found.", review=review if doubts else ""
    )


def _main_compares(work: Work, variables: set[str]) -> bool:
    """Tell whether `main` reads all these variables, and compares something."""
    names: set[str] = set()
    compares = False
    for name in work.program.reached("main", avoiding=_GAMES):
        function = work.program.functions[name]
        names |= names_in(function)
        if any(isinstance(node, ast.Compare) for node in ast.walk(function)):
            compares = True
    return compares and variables <= names


@_row
def counting_guesses(work: Work) -> Level:
    counters = [work.program.counters(game) for game in _GAMES]
    failure = _counts_wrongly(work, lenient=True)
    if any(counters) and (not failure or _main_compares(work, set().union(*counters))):
        return Level(3, "The guesses are counted through global variables.")
    if failure:
        return Level(0, "It did not return and compare the right counts in this test.", failure)
    return Level(FULL, "Both games return their counts, and main compares them.")
