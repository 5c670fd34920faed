"""Turns what a function returned into plain data, and compares it fairly.

Every result goes through `plain` before anything looks at it, and is then compared with `same`.
"""

from __future__ import annotations

import ast
import difflib
import math
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

ATOMS = frozenset({type(None), bool, int, float, str})
_MOST_ITEMS = 10_000
_LARGEST = 10**1000
_DEEPEST = 12

_PART = re.compile(r"-?\d+(?:\.\d+)?|[^\W\d]+|.", re.DOTALL)
_LONGEST_COMPARED = 1000  # characters
VALUE_TYPES: dict[str, Any] = {}  # a game's own, by name
Class = TypeVar("Class", bound=type)


def value_type(kind: Class) -> Class:
    """Let objects of a class be arguments and results. It needs `to_data` and `from_data`."""
    VALUE_TYPES[kind.__name__] = kind
    return kind


@dataclass(frozen=True)
class Opaque:
    """Stands for a value that is not plain data. It equals no expected result."""

    description: str

    def __repr__(self) -> str:
        return f"<{self.description}>"


def plain(value: Any, within: tuple[int, ...] = ()) -> Any:
    """Copy `value` into built-in types, so that no method of the student's decides a mark."""
    kind = type(value)
    if kind is str:
        return value if len(value) <= _MOST_ITEMS else Opaque("a huge string")
    if kind is int:
        return value if -_LARGEST < value < _LARGEST else Opaque("a huge number")
    if kind in ATOMS:
        return value
    if isinstance(value, (list, tuple, set, frozenset, dict)):
        return _plain_collection(value, within)
    if VALUE_TYPES.get(kind.__name__) is kind:
        return kind.from_data(plain(value.to_data(), within))
    if kind.__module__ == "numpy" and hasattr(value, "tolist"):
        return plain(value.tolist(), within)
    # A subclass is read with the built-in type's own method, which it cannot have overridden.
    if isinstance(value, str):
        return plain(str.__str__(value))
    if isinstance(value, float):
        return float.__float__(value)
    if isinstance(value, int):
        return plain(int.__int__(value))
    return Opaque(f"a {kind.__name__} object")


def _plain_collection(value: Any, within: tuple[int, ...]) -> Any:
    """Copy a collection item by item. `within` holds the ids of the collections around it."""
    if id(value) in within:  # as after `code.append(code)`
        return Opaque(f"the {type(value).__name__} itself")
    if len(within) > _DEEPEST or len(value) > _MOST_ITEMS:
        return Opaque(f"a huge {type(value).__name__}")
    within = (*within, id(value))
    if isinstance(value, dict):
        return {plain(key, within): plain(item, within) for key, item in value.items()}
    items = [plain(item, within) for item in value]
    if isinstance(value, list):
        return items
    return tuple(items) if isinstance(value, tuple) else set(items)


def same(got: Any, expected: Any) -> bool:
    """Compare a result with the expected one. `1` is not `True`; floats may differ a little."""
    kind = type(expected)
    if kind is float and type(got) in (int, float) and abs(got) < 10**300:
        return math.isclose(got, expected, rel_tol=1e-9, abs_tol=1e-9)
    if kind is int and type(got) is float and abs(expected) < 2**53:
        return bool(abs(got - expected) <= 1e-9)  # as if the solution had given 3.0 for 3
    if kind is list or kind is tuple:
        if type(got) is not kind or len(got) != len(expected):
            return False
        return all(map(same, got, expected))
    if kind is dict and type(got) is dict:
        return got.keys() == expected.keys() and all(same(got[key], expected[key]) for key in got)
    if kind is Opaque:
        return False
    if kind is bool:
        return got is expected
    return bool(got == expected)


def reformed(got: Any, expected: Any) -> Any:
    """Convert a result to the form of the expected one, without changing what it says.

    So `[1, 2]` and `"(1, 2)"` become `(1, 2)`, `1` becomes `True`, and `"Red "` becomes `"red"`.
    """
    kind = type(expected)
    if type(got) is str and kind is not str and got.strip():
        with suppress(ValueError, SyntaxError, TypeError, RecursionError):
            got = ast.literal_eval(got[:200])
    if type(got) is dict and kind is tuple and len(got) == len(expected):
        got = tuple(got.values())  # each part under a name of the student's own
    if type(got) in (list, tuple):
        if kind in (list, tuple) and len(got) == len(expected):
            return kind(map(reformed, got, expected))
        if kind in (list, tuple):
            return kind(got)
        if len(got) == 1:
            got = got[0]
    if kind is bool and type(got) is int and got in (0, 1):
        return bool(got)
    if kind is str and type(got) in (str, int):
        has_the_same_words = str(got).lower().split() == expected.lower().split()
        return expected if has_the_same_words else got
    return got


def kind_of(value: Any) -> str:
    """Name a value's type in a beginner's words."""
    names = {
        str: "a string",
        bool: "True or False",
        int: "a number",
        float: "a number",
        list: "a list",
        tuple: "a tuple",
        set: "a set",
        dict: "a dictionary",
        type(None): "None",
    }
    if isinstance(value, Opaque):
        return value.description
    return names.get(type(value), f"a {type(value).__name__}")


def differing_parts(written: str, other: str) -> tuple[tuple[int, int], ...]:
    """Find each number, word or sign in a written value that differs from another's."""
    ours = list(_PART.finditer(written[:_LONGEST_COMPARED]))
    our_parts = [part[0] for part in ours]
    their_parts = _PART.findall(other[:_LONGEST_COMPARED])
    if len(our_parts) == len(their_parts):  # the same shape: compare place by place
        pairs = zip(ours, their_parts, strict=True)
        return tuple(part.span() for part, theirs in pairs if part[0] != theirs)
    matcher = difflib.SequenceMatcher(None, our_parts, their_parts, autojunk=False)
    spans = []
    for change, start, end, _, _ in matcher.get_opcodes():
        if change != "equal" and start < end:
            spans.append((ours[start].start(), ours[end - 1].end()))
    return tuple(spans)
