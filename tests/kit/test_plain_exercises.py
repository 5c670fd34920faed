"""`avoids`, `is_recursive`, `equals`, `becomes=` and `files=` in a visible check."""

import pytest

import pegboard
from pegboard.kit.failures import Status


@pytest.mark.parametrize(
    ("code", "passes"),
    [
        ("def f(xs): return sorted(xs)", False),
        ("def f(xs): xs.sort()", False),
        ("def f(xs): list.sort(xs)", False),
        ("def g(xs): xs.sort()\ndef f(xs): g(xs)", False),
        ("order = sorted\ndef f(xs): return order(xs)", False),
        ("def f(xs): return list(map(sorted, xs))", False),
        ("def f(xs):\n    go = xs.sort\n    go()", False),
        ("from builtins import sorted as order\ndef f(xs): return order(xs)", False),
        ("def f(xs): pass", False),
        ("def f(xs): return 'sorted(xs)'  # xs.sort()", True),
        ("def f(xs):\n    sorted = []\n    print(sorted)", True),
        ("def sort(xs): return xs\ndef f(xs): return sort(xs)", True),
        ("def unused(xs): xs.sort()\ndef f(xs): return xs", True),
    ],
)
def test_avoids(notebook, code, passes):
    card = notebook.check(code, pegboard.avoids("sort", "sorted"))
    assert (card.status is Status.PASSED) == passes


@pytest.mark.parametrize(
    ("code", "passes"),
    [
        ("def f(n): return f(n - 1)", True),
        ("def g(n): return g(n)\ndef f(n): return g(n)", True),
        ("def g(n): return f(n)\ndef f(n): return g(n)", True),
        ("def f(n):\n    def go(k): return go(k)\n    return go(n)", True),
        ("def f(xs): return sum(map(f, xs))", True),
        ("class f:\n    def size(self): return self.rest.size()", True),
        ("def f(n):\n    f = n\n    print(f)  # f(n - 1)", False),
        ("def g(n): return g(n)\ndef f(n): return n", False),
        ("def g(n): return n\ndef f(n): return g(g(n))", False),
    ],
)
def test_is_recursive(notebook, code, passes):
    notebook.names["_ih"] = ["def f(n): return f(n)", code]  # IPython's history
    assert (notebook.check(code, pegboard.is_recursive).status is Status.PASSED) == passes


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("total = 42.0", "passed"),
        ("total = '42'", "That is a string, where a number is needed."),
        ("total = ...", "not attempted"),
        ("Total = 42", "There is one named Total"),
    ],
)
def test_equals(notebook, code, words):
    assert words in notebook.check(code, pegboard.equals(42), name="total").as_text()


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("xs += more", "passed"),
        ("xs = xs + more", "but left it as it was"),
        ("xs.append(more)", "but changed it to [1, [2]]"),
        ("xs.append(more.pop())", "changed its argument [2] to []"),
    ],
)
def test_becomes(notebook, body, words):
    case = pegboard.example([1], [2], becomes=[1, 2])
    assert words in notebook.check(f"def f(xs, more): {body}", case).as_text()


def test_files_leave_the_students_own_alone(notebook, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    own = {"in.txt": "mine", "data.txt": "given "}
    for name, text in own.items():
        (tmp_path / name).write_text(text)
    code = """
        from pathlib import Path
        def f(name):
            text = Path('data.txt').read_text() + Path(name).read_text()
            Path('data.txt').write_text('')
            Path(name).unlink()
            return text
    """
    case = pegboard.example("in.txt", files={"in.txt": "ours"}, returns="given ours")
    assert notebook.check(code, case).status is Status.PASSED
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == own


@pytest.mark.parametrize("name", ["../up.txt", "/top.txt", "C:\\top.txt", ""])
def test_files_stay_inside_their_folder(name):
    with pytest.raises(ValueError, match="inside the call's folder"):
        pegboard.example(files={name: ""})


@pytest.mark.parametrize(
    ("draw", "advice"),
    [
        ("random.choices('abcdef', k=4)", None),
        ("random.sample('abcdef', 4)", "Items never repeat"),
        ("[random.choice('abcdef')] * 4", "All places hold the same item"),
    ],
)
def test_a_check_of_draws_demands_repeats_only_if_it_is_told_to(notebook, draw, advice):
    code = f"import random\ndef f():\n return {draw}"
    assert "✅" in notebook.check(code, pegboard.random_draws("abcdef", length=4)).as_text()
    strict = pegboard.random_draws("abcdef", length=4, repeats=True)
    assert (advice or "✅") in notebook.check(code, strict).as_text()
