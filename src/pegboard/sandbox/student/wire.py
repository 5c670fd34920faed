"""Carries messages between the grader and a student's process, as one line of JSON each.

JSON has no tuples or sets, so such a value travels with a tag: `(1, 2)` is `{"tuple": [1, 2]}`.
Unlike pickle, reading a message can never run the sender's code.
"""

from __future__ import annotations

import json
from contextlib import suppress
from functools import lru_cache
from typing import IO, Any

from ...kit.values import ATOMS, VALUE_TYPES, Opaque
from ...kit.workspace import Outcome, Problem, ProblemKind
from ..limits import MESSAGE_BYTES


class Broken(Exception):
    """The other process has ended, or sent what is not a message."""


def tagged(value: Any) -> Any:
    """Turn plain data into what JSON can hold. Every JSON object in the result is a type tag."""
    kind = type(value)
    if kind in ATOMS:
        return value
    if kind is Opaque:
        return {"opaque": value.description}
    if kind is dict:
        return {"dict": [[tagged(key), tagged(item)] for key, item in value.items()]}
    if kind in (list, tuple, set):
        is_flat = ATOMS.issuperset(map(type, value))  # most are, and batches have thousands
        items = list(value) if is_flat else [tagged(item) for item in value]
        return items if kind is list else {kind.__name__: items}
    if isinstance(value, int):  # a member of an IntEnum
        return int(value)
    return {kind.__name__: tagged(value.to_data())}  # one of a game's own VALUE_TYPES


_FROM_TAG: dict[str, Any] = {
    "tuple": tuple,
    "set": set,
    "dict": dict,
    "opaque": lambda description: Opaque(str(description)[:100]),
}


def _untagged(pairs: list[tuple[str, Any]]) -> Any:
    """Rebuild a value from a JSON object, whose only key is the type's tag."""
    ((tag, data),) = pairs
    if tag in _FROM_TAG:
        return _FROM_TAG[tag](data)
    return VALUE_TYPES[tag].from_data(data)


decode = json.JSONDecoder(object_pairs_hook=_untagged).decode
encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Channel:
    """Sends and receives messages, one a line."""

    def __init__(self, reading: IO[bytes], writing: IO[bytes]) -> None:
        self._reading, self._writing = reading, writing

    def send(self, *parts: Any) -> None:
        self.send_encoded(encode(parts))

    def send_encoded(self, message: str) -> None:
        try:
            self._writing.write(f"{message}\n".encode())
            self._writing.flush()
        except (OSError, ValueError):
            raise Broken from None

    def receive(self) -> Any:
        """Return the next message. Raise `Broken` if it is missing, too long or invalid."""
        try:
            return decode(self._reading.readline(MESSAGE_BYTES).decode())
        except Exception:
            raise Broken from None

    def close(self) -> None:
        for stream in (self._reading, self._writing):
            with suppress(OSError):
                stream.close()


def pack_outcomes(outcomes: list[Outcome]) -> list[Any]:
    """Return two lists: every call's value, and the other fields of the calls that have any."""
    longest = MESSAGE_BYTES // 16 // max(1, len(outcomes))  # characters kept of each transcript
    values = []
    rest = []
    for index, (value, transcript, problem, changed, seconds, after) in enumerate(outcomes):
        values.append(tagged(value))
        if transcript or problem or changed or seconds or after:
            changes = [[position, tagged(argument)] for position, argument in after]
            rest.append([index, transcript[-longest:], problem, changed[:500], seconds, changes])
    return [values, rest]


def unpack_outcomes(values: Any, rest: Any, count: int) -> list[Outcome]:
    """Rebuild the outcomes. The sender is not trusted, so each field is forced into its type."""
    if type(values) is not list or len(values) != count:
        raise Broken
    outcomes = [Outcome(value) for value in values]
    for index, transcript, packed, changed, seconds, changes in rest:
        problem = unpack_problem(*packed) if packed else None
        after = tuple((int(position), argument) for position, argument in changes)
        outcomes[index] = Outcome(
            values[index], text(transcript), problem, text(changed), float(seconds), after
        )
    return outcomes


@lru_cache(maxsize=1)  # a function that is not written yet has the same problem in every call
def unpack_problem(kind: Any, *texts: Any) -> Problem:
    """Rebuild a `Problem` from its fields, each cut to a safe length."""
    problem = Problem(ProblemKind(kind), *(text(field)[:1000] for field in texts))
    return problem._replace(call="")  # only the grader may name another call


def text(value: Any) -> str:
    """Return `value` as text that can be written to a file: JSON can hold half an emoji."""
    words = str(value)
    return words if words.isascii() else words.encode(errors="replace").decode()
