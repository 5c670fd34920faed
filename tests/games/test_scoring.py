import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.mastermind_arena.visible.game import clue as marks_by_place
from games.mastermind_codebreaker.visible.challenge import KNOWN
from games.mastermind_codebreaker.visible.replies import ALL_CODES, REPLIES
from games.pegs.scoring import pairs, score
from scripts.strategies import codebreaker, total
from tests.helpers import reference

quick = settings(derandomize=True, database=None, deadline=None, max_examples=300)


def two_codes(lengths):
    def of_length(n):
        return st.tuples(*[st.lists(st.integers(0, 5), min_size=n, max_size=n)] * 2)

    return lengths.flatmap(of_length)


@quick
@given(two_codes(st.integers(1, 8)))
def test_the_rules_of_scoring(codes):
    guess, code = codes
    black, white = score(guess, code)
    assert (black, white) == score(code, guess)
    assert min(black, white) >= 0
    assert black + white <= len(code)
    assert (black == len(code)) == (guess == code)
    marks = marks_by_place(guess, code)
    assert (marks.count(2), marks.count(1)) == (black, white)


@quick
@given(two_codes(st.just(4)))
def test_the_four_kinds_of_clue_agree(codes):
    def spelt(palette):
        return [[palette[number] for number in code] for code in codes]

    tutorial, console = reference("mastermind"), reference("mastermind_console")
    black, white = score(*codes)
    assert tutorial["score_guess"](*spelt(tutorial["COLORS"])) == (black, white)
    assert console["CheckGuess"](*spelt(console["COLORS"])) == [1] * white + [2] * black
    assert [1] * white + [2] * black == sorted(filter(None, marks_by_place(*codes)))
    letters = map("".join, spelt("RYBGPW"))
    assert reference("mastermind_codebreaker")["check_guess"](*letters) == (black, white)


def test_the_pairs_reach_every_possible_score():
    assert len({score(*pair) for pair in pairs(range(6))(random.Random(0))}) == 14


def test_the_packed_replies_are_true():
    for secret, replies in REPLIES.items():
        assert replies == {code: score(code, secret) for code in ALL_CODES}


@pytest.mark.slow
def test_the_known_strategies_are_reproduced():
    assert codebreaker() == KNOWN
    assert [total(counts) for counts in KNOWN.values()] == [7471, 5801, 5668]
