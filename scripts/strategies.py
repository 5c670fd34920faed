"""Works out the figures that the codebreaker and the arena print for known strategies."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import product
from operator import itemgetter

from games.mastermind_arena.hidden import SECRETS
from games.mastermind_arena.visible.game import clue
from games.mastermind_codebreaker.visible.challenge import guesses_needed
from games.mastermind_codebreaker.visible.replies import ALL_CODES
from games.pegs.scoring import score

INDEX = {code: index for index, code in enumerate(ALL_CODES)}
Numbers = tuple[int, ...]


def total(counts: Mapping[int, int]) -> int:
    return sum(guesses * games for guesses, games in counts.items())


def mean(counts: Mapping[int, int]) -> float:
    return total(counts) / sum(counts.values())


@cache
def replies() -> list[list[tuple[int, int]]]:
    """Score every pair. Half is enough, since a score is the same in both directions."""
    table: list[list[tuple[int, int]]] = []
    for index, guess in enumerate(ALL_CODES):
        known = [row[index] for row in table]
        table.append(known + [score(guess, code) for code in ALL_CODES[index:]])
    return table


def best_by(cost: Callable[[Iterable[tuple[int, int]]], int]) -> Callable[[list[str]], str]:
    """Pick the cheapest of all codes. Ties go to one still possible, then to the first."""

    def pick(possible: list[str]) -> str:
        if len(possible) <= 2:
            return possible[0]
        columns_of_possible = itemgetter(*[INDEX[code] for code in possible])
        still_possible = set(possible)

        def rank(guess: str) -> tuple[int, bool]:
            scores = columns_of_possible(replies()[INDEX[guess]])
            return cost(scores), guess not in still_possible

        return min(ALL_CODES, key=rank)

    return pick


def codebreaker() -> dict[str, Counter[int]]:
    strategies: dict[str, Callable[[list[str]], str]] = {
        "First code still possible": lambda possible: possible[0],
        "Knuth's minimax": best_by(lambda scores: max(Counter(scores).values())),
        "Most parts": best_by(lambda scores: -len(set(scores))),
    }
    return {
        name: guesses_needed(pick, lambda guess, codes: [score(guess, code) for code in codes])
        for name, pick in strategies.items()
    }


def turns(secret: Numbers, pick: Callable[[list[Numbers]], Numbers]) -> int:
    """Count the turns that a strategy needs for one secret of the arena."""
    possible = list(product(range(6), repeat=4))
    count = 1
    while (guess := pick(possible)) != secret:
        marks = clue(guess, secret)
        possible = [code for code in possible if clue(guess, code) == marks]
        count += 1
    return count


def arena() -> dict[str, Counter[int]]:
    """Play the hidden tests' own secrets."""
    chance = random.Random(0)
    secrets = [tuple(secret) for secret in SECRETS]
    picks: dict[str, Callable[[list[Numbers]], Numbers]] = {
        "First code still possible": itemgetter(0),
        "A random code still possible": chance.choice,
        "The most varied code still possible": lambda codes: max(codes, key=lambda c: len(set(c))),
    }
    # Counting up in every open place ends when the largest number has been reached.
    counts = {"Count up in each open place": Counter(max(secret) + 1 for secret in secrets)}
    for name, pick in picks.items():
        counts[name] = Counter(turns(secret, pick) for secret in secrets)
    return counts


def main() -> None:
    for game, strategies in (
        ("Codebreaker, all secrets", codebreaker),
        ("Arena, 100 games", arena),
    ):
        print(game)
        for name, counts in strategies().items():
            figures = f"total {total(counts):5,}  mean {mean(counts):.3f}  worst {max(counts)}"
            print(f"  {name:36} {figures}  {dict(sorted(counts.items()))}")


if __name__ == "__main__":
    main()
