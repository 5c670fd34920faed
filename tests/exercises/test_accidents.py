"""Varies each solution in ways that keep its results, and requires the same marks under all.

Every combination of the variations becomes an exercise. All the code here is model-written.
"""

from itertools import product
from typing import NamedTuple

import pytest

from tests.helpers import grade
from tests.own_assignment import SET_UP, add_assignment, answer, graded


class Task(NamedTuple):
    """Each body is that of `f(items)`."""

    tests: str  # the behaviors of its hidden cell
    solutions: list[str]
    right: list[str]
    wrong: list[str]
    prints: bool = False  # then a stray print would change its result


def like(*inputs, options=""):
    return f"pegboard.like_solution({[(items,) for items in inputs]!r}, {options})"


IN_ORDER = "return [x for i, x in enumerate(items) if x not in items[:i]]"
TASKS = {
    "ordered": Task(
        f"'a': {like([3, 1, 2], [2, 2, 1])}, 'b': {like([], [1, 2])}",
        ["return sorted(items)", "items.sort(); return items"],
        ["return sorted(items)", "print('sorting'); return sorted(items[::-1])"],
        ["return items", "items.sort()"],
    ),
    "search": Task(
        f"'hit': {like([3, 9, 7])}, 'miss': {like([2, 1])}",
        [
            "return min([x for x in items if x > 5], default=None)",
            "items.sort(); return next((x for x in items if x > 5), None)",
        ],
        ["return next((x for x in sorted(items) if x > 5), None)"],
        ["return max(items)"],
    ),
    "distinct": Task(
        f"'a': {like(['b', 'a', 'c', 'b', 'd'], [8, 0, 16, 8], [])}",
        [
            "return list(set(items))",
            "return [x for x in set(items[::-1])]",
            "return list({x: 0 for x in items})",
        ],
        ["return sorted(set(items))", IN_ORDER, "return list(set(items))"],
        ["return items", "return list(set(items))[1:]"],
    ),
    "first_seen": Task(
        f"'a': {like([3, 1, 3, 2])}",
        ["return list(dict.fromkeys(items))"],
        [IN_ORDER],
        ["return sorted(set(items))"],
    ),
    "by_length": Task(
        f"'a': {like(['ccc', 'b', 'aa', 'a', 'bb', 'c'])}",
        ["return sorted(set(items), key=len)"],
        ["return sorted(items, key=len)", "return sorted(sorted(items), key=len)"],
        ["return sorted(items)"],
    ),
    "report": Task(
        f"'a': {like(['b', 'a', 'b', 'c'], [])}",
        [
            "for x in set(items): print(x, items.count(x))",
            "for x, n in {x: items.count(x) for x in items}.items(): print(x, n / 1)",
        ],
        ["for x in sorted(set(items)): print(x, items.count(x))"],
        ["for x in set(items): print(x, 1)"],
        prints=True,
    ),
    "shown": Task(
        f"'a': {like(['b', 'a', 'b', 'c'])}",
        ["print('Counts:', {x: items.count(x) for x in items})"],
        ["print('Counts:', {x: items.count(x) for x in sorted(items)})"],
        ["print('Counts:', {'b': 1, 'a': 2, 'c': 1})"],
        prints=True,
    ),
    "tenths": Task(
        f"'a': {like([10, 20], [])}",
        ["return sum(items) // 10", "return sum(items) / 10"],
        ["return sum(items) // 10", "return sum(x / 100 for x in items) * 10"],
        ["return sum(items) / 9"],
    ),
    "in_place": Task(
        f"'a': {like([2, 1, 3], options='changes=True')}",
        ["items.sort()", "items[:] = sorted(items)"],
        ["items.sort()", "items.sort(); print(items); return items"],
        ["return sorted(items)", "items.reverse()"],
    ),
    "only_changes": Task(
        f"'a': {like({'a': 1, 'b': 2})}",
        ["items['a'] = 0", "del items['a']; items['a'] = 0.0"],
        ["items['a'] = 0; return items"],
        ["items = {'a': 0, 'b': 2}"],
        prints=True,
    ),
}


def function(name, body):
    return f"def {name}(items):\n    {body}"


def variations():
    """Yield the name, the task and the solution of each exercise."""
    for name, task in TASKS.items():
        strays = [""] if task.prints else ["", "print('debug', items)\n    "]
        for number, (stray, body) in enumerate(product(strays, task.solutions)):
            yield f"{name}_{number}", task, stray + body


@pytest.mark.slow
def test_marks_do_not_move_when_a_solution_varies(course):
    cells = [SET_UP]
    for name, task, body in variations():
        test = f"pegboard.mark({name!r}, {{{task.tests}}}, out_of=4)"
        cells += [answer(name, function(name, body)), graded(f"{name}_hidden", 4, hidden=test)]
    upload = add_assignment(course, "varied", cells)
    uploads = {}
    for kind, number in product(["right", "wrong"], range(3)):
        answers = {}
        for name, task, _ in variations():
            bodies = getattr(task, kind)
            answers[name] = function(name, bodies[number % len(bodies)])
        uploads[f"{kind}{number}"] = upload(**answers)

    for student, result in grade(course, "varied", uploads).items():
        scores = {}  # of each task, under all its solutions
        for name, exercise in result["exercises"].items():
            scores.setdefault(name.rpartition("_")[0], set()).add(exercise["score"])
        assert scores.keys() == TASKS.keys()
        for task, different in scores.items():
            if student.startswith("right"):
                assert different == {4}, (student, task)
            else:  # it may keep half where it is one small edit away from that very solution
                assert max(different) < 4, (student, task)
                assert len(different - {2}) <= 1, (student, task, different)
