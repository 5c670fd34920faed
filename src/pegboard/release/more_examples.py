"""Works out the further examples on which a released notebook tries an edit before it trusts it.

Students can unpack them, so the hidden tests' own inputs are not copied. The inputs are variations
of the visible examples, and what the hidden tests' generators make under another seed.
"""

from __future__ import annotations

import ast
import random
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ..kit.examples import Example
from ..kit.more_examples import as_row
from ..kit.transcripts import typed
from ..kit.trials import Case
from ..marking.solution import Solution

Arguments = tuple[Any, ...]

_MOST = 40  # for each function
_MOST_CONVERSATIONS = 12
_TRIES = 300
_LONGEST_ROW = 1500  # characters
_FEW_VALUES = 6  # a parameter that the hidden tests give no more is taken to have no others
_OTHER_SEED = 104_729


class Call(NamedTuple):
    """One call of the solution."""

    arguments: Arguments
    value: Any
    transcript: str

    def as_row(self) -> tuple[Any, ...]:
        return as_row(*self)


def further_calls(name: str, cases: Sequence[Case], solution: Solution) -> list[Call]:
    """Return calls of the solution that are like a check's examples. Its cases must have run."""
    examples = [case for case in cases if isinstance(case, Example) and not case.raises]
    if not examples or name not in solution.names:
        return []
    chance = random.Random(name)
    talks = any(typed(example.shows or "") for example in examples)
    tries = _conversations(examples, chance) if talks else _inputs(name, examples, solution, chance)

    calls: dict[str, Call] = {}
    for arguments, answers in tries:
        first, second = (solution.call(name, *arguments, player=answers, seed=n) for n in (0, 1))
        if first != second:
            return []  # it draws at random, and a student's own draws will be others
        if first.problem:
            continue
        # Whatever the solution prints beside its result is an accident, unless the check shows it.
        shows = any(example.shows for example in examples)
        call = Call(arguments, first.value, first.transcript if shows else "")
        if _can_be_written(call):
            calls[repr(call)] = call
        if len(calls) == (_MOST_CONVERSATIONS if talks else _MOST):
            break
    return list(calls.values())


def _can_be_written(call: Call) -> bool:
    text = repr(call.as_row())
    try:
        ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return False
    has_a_set = "{" in text and any(type(part) is set for part in (*call.arguments, call.value))
    return len(text) <= _LONGEST_ROW and not has_a_set  # whose order differs from run to run


def _conversations(
    examples: list[Example], chance: random.Random
) -> Iterator[tuple[Arguments, list[str]]]:
    """Yield the examples' answers, with stretches of them typed again at other places."""
    rows = [typed(example.shows or "") for example in examples]
    for _ in range(_TRIES):
        index = chance.randrange(len(examples))
        answers = list(rows[index])
        for _ in range(chance.randint(1, 3)):
            row = chance.choice([row for row in rows if row])
            start = chance.randrange(len(row))
            place = chance.randint(0, len(answers))
            answers[place:place] = row[start : start + chance.choice([1, 1, 4, len(row)])]
        yield examples[index].arguments, answers


def _inputs(
    name: str, examples: list[Example], solution: Solution, chance: random.Random
) -> Iterator[tuple[Arguments, list[str]]]:
    for example in examples[: _MOST // 3]:  # they were chosen to tell mistakes apart
        yield example.arguments, []
    hidden: list[Arguments] = []
    generated: list[Arguments] = []
    for inputs in solution.hidden_inputs.get(name, ()):
        hidden += inputs(random.Random(0)) if callable(inputs) else inputs
        generated += inputs(random.Random(_OTHER_SEED)) if callable(inputs) else ()
    secret = set(map(repr, hidden))
    generated = [arguments for arguments in generated if repr(arguments) not in secret]
    for arguments in chance.sample(generated, min(len(generated), _MOST // 2)):
        yield arguments, []

    size = len(examples[0].arguments)
    visible = [example.arguments for example in examples if len(example.arguments) == size]
    hidden = [arguments for arguments in hidden if len(arguments) == size]
    seen = [[arguments[place] for arguments in visible] for place in range(size)]
    unseen = [[arguments[place] for arguments in hidden] for place in range(size)]
    all_visible = [value for values in seen for value in values]
    if size == 1:
        yield from (((item,), []) for item in _given_items(all_visible, solution))
    for _ in range(_TRIES):
        varied = []
        for own, in_hidden_tests in zip(seen, unseen, strict=True):
            allowed = set(map(repr, in_hidden_tests))
            if 0 < len(allowed) <= _FEW_VALUES:
                varied.append(chance.choice([v for v in all_visible if repr(v) in allowed] or own))
            else:
                varied.append(_variation(chance.choice(own), own, chance))
        yield tuple(varied), []


def _given_items(visible: list[Any], solution: Solution) -> list[Any]:
    """Return the items of each given list, such as WEEKDAYS, from which an example takes one."""
    items = []
    for name, value in solution.names.items():
        is_a_given_list = name.isupper() and type(value) in (list, tuple)
        if is_a_given_list and any(argument in value for argument in visible):
            items += value
    return items


def _variation(value: Any, others: list[Any], chance: random.Random) -> Any:
    """Return a value that is like this one. `others` are those of the same parameter."""
    if type(value) is int:
        lowest = min(other for other in others if type(other) is int)
        return max(
            lowest, value + chance.choice([-1, 0, 1, 2, 3]) + chance.choice([0, 10, 20, 100])
        )
    if type(value) is str:
        changed = [value.upper(), value.lower(), value.title(), value[1:], value[:-1], f"{value}s"]
        return chance.choice([value, *changed])
    if type(value) in (list, tuple):
        items = [item for other in others if type(other) is type(value) for item in other]
        return type(value)(chance.choice(items) for _ in value)
    return value
