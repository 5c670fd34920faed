"""The codebreaker's challenge: a strategy against all 1,296 secrets."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from .boards.replay import Fault, results
from .charts import histograms
from .display import Card
from .failures import WRONG, Failure
from .packed_replies import ALL_CODES
from .session import current

# How many secrets take each number of guesses. scripts/strategies.py works these out.
KNOWN = {
    "First code still possible": {1: 1, 2: 4, 3: 25, 4: 108, 5: 305, 6: 602, 7: 196, 8: 49, 9: 6},
    "Knuth's minimax": {1: 1, 2: 6, 3: 62, 4: 533, 5: 694},
    "Most parts": {1: 1, 2: 12, 3: 72, 4: 635, 5: 569, 6: 7},
}
_MOST_GUESSES = 15
_EFFORT = 120  # a good strategy scores over a million pairs for its first guess


def guesses_needed(
    pick: Callable[[list[str]], str], scores: Callable[[str, list[str]], Sequence[Any]]
) -> Counter[int]:
    """Play all secrets at once: those that have had the same replies get the same guess."""
    counts, groups = Counter[int](), [list(ALL_CODES)]
    for turn in range(1, _MOST_GUESSES + 1):
        parts = defaultdict(list)
        for index, possible in enumerate(groups):
            guess = pick(possible)
            for secret, reply in zip(possible, scores(guess, possible), strict=True):
                if secret == guess:
                    counts[turn] += 1
                else:
                    parts[index, repr(reply)].append(secret)
        groups = list(parts.values())
    if groups:
        text = f"The secret {groups[0][0]} was not found in {_MOST_GUESSES} guesses."
        raise Fault(Failure(WRONG, f"{text} Does check_guess pass its check?"))
    return counts


def strategy_chart(name: str) -> None:
    """Chart the strategy `name`, scored by the student's own `check_guess`."""

    def pick(possible: list[str]) -> str:
        (guess,) = results(name, [(possible,)], _EFFORT)
        if guess not in ALL_CODES:
            raise Fault(Failure(WRONG, f"{name} returned {guess!r}, which is not a code."))
        return str(guess)

    try:
        yours = guesses_needed(
            pick, lambda guess, codes: results("check_guess", [(guess, code) for code in codes])
        )
    except Fault as fault:
        current().show(Card(fault.failure.status, "No chart yet", str(fault.failure)))
        return
    note = "The best that is possible: total 5,625, mean 4.340, worst 6."
    headline = "How many of the 1,296 secrets take each number of guesses"
    current().show(histograms(headline, {"Your strategy": yours, **KNOWN}, "guesses", note))
