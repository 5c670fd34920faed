"""Makes many new calls that look like a function's examples, and so are likely to be valid.

What all the examples have in common is kept: a length, an order, an alphabet or a set of words.
"""

from __future__ import annotations

import ast
import random
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

from .examples import Example
from .paper import Call

_SHORTEST, _LONGEST = 4, 8  # items or letters, where the examples have no one length
_LONGEST_CALL = 125  # characters
_LARGEST = 10**9  # a number beyond this tests a limit, and is kept
_NOT_PLAIN = object()


def varied_calls(
    examples: Sequence[Example], words: Collection[str], count: int, chance: random.Random
) -> list[Call]:
    """Return up to `count` different calls. `words` are the strings that mean something here."""
    calls = []
    for _ in range(count if examples else 0):
        example = chance.choice(examples)
        varier = _Varier(chance, sorted(words), example)
        text = varier.call(example.call, [other.call for other in examples])
        if example.typed:
            if chance.random() < 0.5:  # what is typed may have to fit the arguments
                text = example.text
            call = Call(text, varier.typed(examples), seed=chance.randrange(1000))
        else:
            call = Call(text)
        if len(text) <= _LONGEST_CALL:
            calls.append(call)
    return list(dict.fromkeys(calls))


def strings_in(node: ast.AST) -> list[str]:
    constants = [inner.value for inner in ast.walk(node) if isinstance(inner, ast.Constant)]
    return [constant for constant in constants if isinstance(constant, str)]


def _plain_value(node: ast.expr) -> Any:
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError):
        return _NOT_PLAIN


def _is_ascending(items: Sequence[Any]) -> bool:
    try:
        return list(items) == sorted(items)
    except TypeError:
        return False


class _Varier:
    """Varies one example. Each value is varied along with `alike`: those in its place in all."""

    def __init__(self, chance: random.Random, words: list[str], example: Example) -> None:
        self._chance, self._words, self._example = chance, words, example
        self._items_so_far: list[Any] = []  # of the lists and strings in the new call

    def call(self, call: ast.Call, others: Sequence[ast.Call]) -> str:
        """Return a call with other arguments. Lists come first, so that a number can be in one."""
        values = [_plain_value(argument) for argument in call.args]
        texts = {}
        for place in sorted(range(len(values)), key=lambda place: self._is_single(values[place])):
            if values[place] is _NOT_PLAIN:
                texts[place] = self._inside(call.args[place])
                continue
            alike = [_plain_value(other.args[place]) for other in others if other.args[place:]]
            texts[place] = repr(self._value(values[place], alike))
        arguments = [texts[place] for place in range(len(values))]
        arguments += [ast.unparse(keyword) for keyword in call.keywords]
        return f"{ast.unparse(call.func)}({', '.join(arguments)})"

    def typed(self, examples: Sequence[Example]) -> tuple[str, ...]:
        """Return answers like the example's, and then its own, in case the call asks for more."""
        alike: list[str] = []
        for example in examples:
            alike += example.typed
        answers = []
        for answer in self._example.typed:
            if answer.isdigit():
                answer = self._chance.choice([other for other in alike if other.isdigit()])
            elif answer in self._words:
                answer = self._chance.choice(self._words)
            elif answer.isupper() and self._chance.random() < 0.7:
                letters = [letter for letter in "".join(alike).upper() if letter.isalpha()]
                answer = "".join(self._chance.choices(letters, k=len(answer)))
            answers.append(answer)
        if self._chance.random() < 0.3:
            answers.pop()
        return (*answers, *self._example.typed)

    def _is_single(self, value: Any) -> bool:
        return isinstance(value, (int, float)) or (isinstance(value, str) and len(value) == 1)

    def _inside(self, node: ast.expr) -> str:
        """Vary the lists in a call that builds an argument, keeping their lengths and items."""
        copy = ast.parse(ast.unparse(node), mode="eval")
        flat_lists, items = [], []
        for inner in ast.walk(copy):
            if isinstance(inner, ast.List) and all(
                type(item) is ast.Constant for item in inner.elts
            ):
                flat_lists.append(inner)
                items += inner.elts
        for flat_list in flat_lists:
            if len({type(_plain_value(item)) for item in items}) == 1:
                flat_list.elts = self._chance.choices(items, k=len(flat_list.elts))
        return ast.unparse(copy)

    def _value(self, value: Any, alike: Sequence[Any], is_item: bool = False) -> Any:
        if isinstance(value, (list, tuple)):
            sequences = [list(other) for other in alike if isinstance(other, (list, tuple))]
            return type(value)(self._items(list(value), sequences, is_item))
        alike = [other for other in alike if type(other) is type(value)]
        if isinstance(value, dict):
            items: list[Any] = []
            for other in alike:
                items += other.values()
            return {key: self._value(item, items, is_item=True) for key, item in value.items()}
        if isinstance(value, bool) or value is None:
            return self._chance.choice(alike)

        related = [item for item in self._items_so_far if type(item) is type(value)]
        if related and self._is_single(value) and not is_item and self._chance.random() < 0.5:
            return self._chance.choice(related)  # such as the number to search a list for
        if isinstance(value, str):
            return self._text(value, alike, is_item)
        if isinstance(value, (int, float)):
            return self._number(value, [*alike, *([] if is_item else related)], is_item)
        return value

    def _items(self, items: list[Any], alike: list[list[Any]], is_item: bool) -> list[Any]:
        """Return the items of a new list. A record, such as a name and an age, keeps its shape."""
        all_items: list[Any] = []
        for other in alike:
            all_items += other
        if len({type(item) for item in items}) > 1:
            return [self._value(item, all_items, is_item=True) for item in items]
        if not all_items:
            return []
        length = len(items)
        if not is_item and len({len(other) for other in alike}) > 1:
            length = self._chance.randint(_SHORTEST, _LONGEST)
        new = []
        for _ in range(length):
            new.append(self._value(self._chance.choice(items or all_items), all_items, True))

        long_ones = [other for other in alike if len(other) > 2]
        if len(long_ones) > 1 and all(map(_is_ascending, alike)):
            with suppress(TypeError):  # items that cannot be compared
                new = sorted(new)
        self._items_so_far += new
        return new

    def _number(self, value: float, alike: Sequence[float], is_item: bool) -> float:
        """Return a number between two of the examples', or a little above. No sign is new."""
        low, high = sorted(self._chance.choices(alike, k=2))
        if max(abs(low), abs(high)) > _LARGEST:
            return value
        if len(set(alike)) < 3 or (low == high and not is_item):
            low, high = min(low, 1), high + 4
        if isinstance(value, float):
            return round(2 * self._chance.uniform(low, high)) / 2
        return self._chance.randint(int(low), int(high))

    def _text(self, value: str, alike: Sequence[str], is_item: bool) -> str:
        """Return one of the assignment's words, or else new text from the examples' letters."""
        if value in self._words and len(value) > 1:
            return self._chance.choice(self._words)
        if is_item or not "".join(alike):
            return self._chance.choice(alike)
        if " " in value.strip():
            return " ".join(self._chance.choices(" ".join(alike).split(), k=len(value.split())))
        length = len(value)
        if len({len(other) for other in alike}) > 1 or (len(alike) == 1 and length > 1):
            length = self._chance.randint(_SHORTEST, _LONGEST)
        text = "".join(self._chance.choices("".join(alike), k=length))
        self._items_so_far += text
        return text
