import gc
import itertools

import pytest

from games.mastermind_arena.visible.game import (
    MastermindMovement,
    MastermindPosition,
    MastermindRules,
    clue,
)

Correctness = MastermindPosition.MastermindCorrectness


def play(rules, *guesses):
    position = rules.first_position()
    for guess in guesses:
        position = rules.next_position(MastermindMovement(guess=guess), position)
    return position


def test_the_documented_clues():
    assert clue([1, 0, 0, 0], [0, 1, 2, 3]) == [1, 1, 0, 0]
    assert clue([0, 1, 0, 0], [0, 0, 1, 1]) == [2, 1, 1, 0]
    assert (Correctness.Wrong, Correctness.Misplaced, Correctness.Correct) == (0, 1, 2)


@pytest.mark.parametrize(
    ("options", "size"),
    [
        ({}, (4, 6)),
        ({"secret": [0, 1, 2, 3], "m": 6}, (4, 6)),
        ({"secret": [0, 0, 0, 0, 0, 0, 0, 7], "m": 8}, (8, 8)),
        ({"n": 8, "m": 8, "seed": 0}, (8, 8)),
    ],
)
def test_every_constructor(options, size):
    rules = MastermindRules(**options)
    assert (rules.get_size_code(), rules.get_number_colors(), rules.n_players()) == (*size, 1)
    first = next(rules.possible_movements(rules.first_position()))  # lazy, even on 8 by 8
    assert first == MastermindMovement(guess=[0] * size[0])


def test_a_seed_brings_the_same_secret_back():
    guesses = [[number] * 8 for number in range(8)]
    first, again, other = (play(MastermindRules(n=8, m=8, seed=s), *guesses) for s in (0, 0, 1))
    assert first == again != other


def test_a_game_from_start_to_score():
    rules = MastermindRules(secret=[0, 1, 2], m=3)
    position = play(rules, [2, 1, 1])
    assert position.guesses[-1][0] == position.guesses[-1].guess[0] == 2
    assert position.correctness[-1][0] == Correctness.Misplaced
    assert not rules.finished(position)
    position = rules.next_position(MastermindMovement(guess=[0, 1, 2]), position)
    assert rules.finished(position)
    assert rules.score(position).get_score(0) == 2
    assert len(list(rules.possible_movements(position))) == 27


@pytest.mark.parametrize(
    ("guess", "words"),
    [([0, 1], "has 2 numbers, but this game needs 4"), ([0, 1, 2, 6], "the numbers are 0 to 5")],
)
def test_a_bad_movement_gets_a_clear_error(guess, words):
    rules = MastermindRules()
    assert not rules.is_movement_possible(MastermindMovement(guess), rules.first_position())
    with pytest.raises(ValueError, match=words):
        play(rules, guess)


def test_a_position_does_not_lead_to_the_secret():
    position = play(MastermindRules(secret=[5, 4, 4, 1], m=6), [0, 0, 0, 0])
    assert not hasattr(position.get_rules(), "next_position")
    assert not hasattr(position.get_rules(), "finished")
    reachable = [position]
    for each in itertools.islice(reachable, 10_000):
        if isinstance(each, (list, dict)) or type(each).__module__.startswith("games"):
            reachable += [r for r in gc.get_referents(each) if not isinstance(r, (type, int))]
    assert [0, 0, 0, 0] in reachable
    assert [5, 4, 4, 1] not in reachable
