"""Carries messages between the checks and a student's process, as capped JSON with type tags."""

from __future__ import annotations

import json
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from typing import IO, Any

from ...kit.values import ATOMS, VALUE_TYPES, Opaque
from ...kit.workspace import Outcome, Problem, ProblemKind
from ..limits import MESSAGE_BYTES


class Broken(Exception):
    """The other process has ended, or sent what is not a message."""


def tagged(value: Any) -> Any:
    """Make plain data into what JSON can hold. Every JSON object is a tag."""
    kind = type(value)
    if kind in ATOMS:
        return value
    if kind is Opaque:
        return {"opaque": value.description}
    if kind is dict:
        return {"dict": [tagged([*pair]) for pair in value.items()]}
    if kind not in (list, tuple, set):
        if isinstance(value, int):  # a member of an IntEnum
            return int(value)
        return {kind.__name__: tagged(value.to_data())}
    kinds = set(map(type, value))
    is_table = kinds in ({list}, {tuple}) and ATOMS.issuperset(map(type, chain(*value)))
    if is_table and kind is list:  # such as a batch's results
        return value if list in kinds else {"tuples": value}
    items = list(value) if kinds <= ATOMS else [tagged(each) for each in value]
    return items if kind is list else {kind.__name__: items}


_FROM_TAG: dict[str, Any] = {
    "tuple": tuple,
    "tuples": lambda rows: [*map(tuple, rows)],
    "set": set,
    "dict": dict,
    "opaque": lambda description: Opaque(str(description)[:100]),
}


def _untagged(pairs: list[tuple[str, Any]]) -> Any:
    ((tag, data),) = pairs
    return (_FROM_TAG.get(tag) or VALUE_TYPES[tag].from_data)(data)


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
        try:
            return decode(self._reading.readline(MESSAGE_BYTES).decode())
        except Exception:
            raise Broken from None

    def close(self) -> None:
        for stream in (self._reading, self._writing):
            with suppress(OSError):
                stream.close()


def pack_outcomes(outcomes: list[Outcome]) -> list[Any]:
    """Return the values, and apart from them, by index, the little else that calls did."""
    kept = -(MESSAGE_BYTES // 16 // max(1, len(outcomes)))  # characters of each transcript
    rest = [
        [index, transcript[kept:], problem, changed[:500], seconds]
        for index, (_, transcript, problem, changed, seconds) in enumerate(outcomes)
        if transcript or problem or changed or seconds
    ]
    return [tagged([outcome[0] for outcome in outcomes]), rest]


def unpack_outcomes(values: Any, rest: Any, count: int) -> list[Outcome]:
    """Rebuild the outcomes. The sender is not trusted, so each field is forced into its type."""
    if type(values) is not list or len(values) != count:
        raise Broken
    outcomes = [Outcome(value) for value in values]
    for index, transcript, problem, changed, seconds in rest:
        found = unpack_problem(*problem) if problem else None
        outcomes[index] = Outcome(
            values[index], text(transcript), found, text(changed), float(seconds)
        )
    return outcomes


@lru_cache(maxsize=1)  # a function that is not written yet has the same problem in every call
def unpack_problem(kind: Any, *texts: Any) -> Problem:
    problem = Problem(ProblemKind(kind), *(text(field)[:1000] for field in texts))
    return problem._replace(call="")  # only the grader may name another call


def text(value: Any) -> str:
    """Return `value` as text that can be written to a file: JSON can hold half an emoji."""
    words = str(value)
    return words if words.isascii() else words.encode(errors="replace").decode()
