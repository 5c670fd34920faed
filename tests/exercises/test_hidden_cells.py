"""Variables, files, changes, rules and draws in hidden cells, graded by the command."""

import os

import pytest

from pegboard.course.cells import new_cell
from tests.authors_page import marks
from tests.helpers import grade, losses, pegboard, with_cell
from tests.own_assignment import SET_UP, add_assignment, answer, graded

pytestmark = pytest.mark.slow


def variable(name, code):
    source = f"### BEGIN SOLUTION\n{code}\n### END SOLUTION"
    return new_cell("code", source, name, marks("Autograded answer", name))


def hidden(name, *cases):
    behaviors = ", ".join(f"'part {number}': {case}" for number, case in enumerate(cases))
    test = f"pegboard.mark({name!r}, {{{behaviors}}}, out_of=4)"
    return graded(f"{name}_hidden", 4, hidden=test)


def message(result, exercise):
    return result["exercises"][exercise]["message"]


@pytest.mark.parametrize("portable", ["", "1"])
def test_hidden_files_reach_no_student(course, portable):
    files = "files={'in.txt': 'SESAME one\\nSESAME two'}"
    cases = [
        f"pegboard.example('in.txt', [], {files}, returns=['SESAME one', 'SESAME two'])",
        f"pegboard.like_solution([('in.txt', []), ('gone.txt', [])], {files})",
        f"[pegboard.talks_like_solution('in.txt', [], typed=[], {files}), pegboard.avoids('eval')]",
        "pegboard.example('in.txt', [], raises=FileNotFoundError)",
    ]
    solution = "def read(name, log):\n    return open(name).read().splitlines()"
    upload = add_assignment(
        course, "files", [SET_UP, answer("read", solution), hidden("read", *cases)]
    )
    bodies = {
        "returns": "return open(name).read()",
        "nothing": "open(name)",
        "prints": "print(open(name).read())",
        "raises": "raise ValueError(open(name).read())",
        "names": "return type(open(name).read(), (), {})()",
        "changes": "log += open(name); return open(name).read().splitlines()",
        "form": "return tuple(open(name).read().splitlines())",
        "keeps": "global k\n    if os.path.exists(name): k = open(name).read()\n    return k",
        "banned": "return eval('open(name).read().splitlines()')",
    }
    uploads = {"right": upload()}
    for student, body in bodies.items():
        uploads[student] = upload(read=f"import os\ndef read(name, log):\n    {body}")
    results = grade(course, "files", uploads, env=os.environ | {"PEGBOARD_PORTABLE": portable})
    assert losses(results.pop("right")) == {}
    assert all(losses(result) for result in results.values())
    assert "returned a wrong result" in message(results["returns"], "read")
    assert "raise ValueError(open(name).read())" in message(results["raises"], "read")
    assert "uses eval()" in message(results["banned"], "read")
    assert "SESAME" not in repr(results)
    pages = [path for path in course.folder("feedback").rglob("*") if path.is_file()]
    assert pages
    assert [path for path in pages if b"SESAME" in path.read_bytes()] == []


def test_a_wrong_variable_costs_once(course):
    cells = [
        SET_UP,
        new_cell("code", "PRICES = [2, 4, 9]", "prices", marks("Read-only", "prices")),
        variable("total", "total = 0\nfor price in PRICES:\n    total += price"),
        hidden("total", "pegboard.equals(15)"),
        variable("average", "average = total / len(PRICES)"),
        hidden("average", "pegboard.equals(5)"),
        answer("share", "def share(price):\n    return price / total"),
        hidden("share", "pegboard.like_solution([(3,)])"),
        new_cell("markdown", "## Scratch Work", "scratch_work"),
    ]
    upload = add_assignment(course, "sums", cells)
    uploads = {
        "first": upload(total="total = 14"),
        "both": upload(total="total = 14", average="average = total / 2"),
        "again": upload(average="total = 12\naverage = total / 3"),
        "text": upload(average="average = '5.0'"),
        "crash": upload(average="average = total / 0"),
        "below": with_cell(upload(average=""), "share", "average = 5"),
        "scratch": with_cell(upload(average=""), "scratch_work", "average = 5"),
    }
    results = grade(course, "sums", uploads)
    assert {student: losses(result) for student, result in results.items()} == {
        "first": {"total": 0},  # a typed-in guess is no small mistake, however near it is
        "both": {"total": 0, "average": 2},
        "again": {"average": 2},
        "text": {"average": 3},
        "crash": {"average": 2},
        "below": {},
        "scratch": {"average": 0},
    }
    assert "also fails with our total" in message(results["both"], "average")
    assert "The only attempt at average" in repr(results["scratch"])


def test_an_answer_may_change_its_argument_where_the_solution_does(course):
    visible = "pegboard.check('{}', pegboard.example([2, 1], returns=1))"
    cells = [SET_UP]
    for name, body in {"sorts": "xs.sort(); return xs[0]", "reads": "return min(xs)"}.items():
        cells += [
            answer(name, f"def {name}(xs):\n    {body}"),
            graded(f"{name}_examples", 1, visible.format(name)),
            hidden(name, "pegboard.like_solution([([1, 2],)])"),
        ]
    upload = add_assignment(course, "least", cells)
    said = pegboard(course, "check", "least").stdout
    assert "sorts returns what the solution does; may change its arguments or not" in said
    body = "(xs):\n    xs.sort(reverse=True); return xs.pop()"
    pops = upload(sorts=f"def sorts{body}", reads=f"def reads{body}")
    assert losses(grade(course, "least", {"pops": pops})["pops"]) == {"reads": 3}


def test_a_draw_without_repeats(course):
    solution = "def deal():\n    import random\n    return random.sample(range(6), 3)"
    case = "pegboard.randomness(range(6), length=3, repeats=False)"
    upload = add_assignment(
        course, "deal", [SET_UP, answer("deal", solution), hidden("deal", case)]
    )
    draws = {
        "shuffles": "sorted(range(6), key=lambda _: random.random())[:3]",
        "repeats": "random.choices(range(6), k=3)",
        "run": "(list(range(6)) * 2)[random.randrange(6):][:3]",
    }
    uploads = {
        student: upload(deal=f"import random\ndef deal():\n    return {draw}")
        for student, draw in draws.items()
    }
    results = grade(course, "deal", uploads)
    assert [results[student]["score"] for student in draws] == [4, 0, 0]


def test_check_names_a_tie_and_a_text_that_is_out_of_date(course):
    text = (
        "`longest(['a', 'bb'])` returns `'a'`, and `longest(['c'])` returns `'c'`.\n\n"
        "```text\nYour name? Ada\nHello, Ada\n```"
    )
    cells = [
        SET_UP,
        new_cell("markdown", "The whole program:\n\n```text\nYour name? Ada\nBye\n```", "preview"),
        new_cell("markdown", f"## Greeting\n\n{text}", "text"),
        answer("greet", "def greet():\n    print('Welcome,', input('Your name? '))"),
        answer("longest", "def longest(words):\n    return max(set(words), key=len)"),
        hidden("longest", "pegboard.like_solution([(['aa', 'bb', 'c'],)])"),
    ]
    add_assignment(course, "stale", cells)
    said = pegboard(course, "check", "stale", status=1).stdout
    assert "longest(['aa', 'bb', 'c']) depends on the order of a set" in said
    assert "longest(['a', 'bb']) gives 'a', but the solution returns 'bb'" in said
    assert "longest(['c'])" not in said
    assert "Bye" not in said
    assert "has 'Hello, Ada' where the solution shows 'Welcome, Ada'" in said
