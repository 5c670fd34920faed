"""New calls keep what their examples have in common, whatever those examples are."""

import ast
import random

from hypothesis import given, settings
from hypothesis import strategies as st

from pegboard.quiz.examples import Example
from pegboard.quiz.variations import varied_calls

ATOMS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5)
VALUES = st.recursive(
    ATOMS,
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(ATOMS, inner),
    max_leaves=8,
)


def varied(*texts, words=()):
    examples = [Example(ast.parse(text, mode="eval").body) for text in texts]
    calls = varied_calls(examples, words, 30, random.Random(0))
    return [ast.parse(call.text, mode="eval").body.args for call in calls]


def test_a_length_an_order_and_a_set_of_words_are_kept():
    examples = "f([1, 5, 10], 'RGBB', 'red')", "f([-5, 2, 3, 9], 'YYGR', 'blue')"
    calls = varied(*examples, words={"red", "blue", "green"})
    assert len(calls) > 20
    for numbers, code, color in (map(ast.literal_eval, arguments) for arguments in calls):
        assert numbers == sorted(numbers)
        assert len(code) == 4 and set(code) <= set("RGBY")
        assert color in ("red", "blue", "green")


@settings(max_examples=60, deadline=None)
@given(st.lists(st.tuples(VALUES, VALUES), min_size=1, max_size=3))
def test_any_examples_give_calls_with_as_many_arguments(examples):
    calls = varied(*(f"f({first!r}, {second!r})" for first, second in examples))
    assert all(len(arguments) == 2 for arguments in calls)
