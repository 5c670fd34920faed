"""Only a verdict leaves a process that holds a secret.

Each solution and each hidden case has a marker word in it. The answers gather every marker that
they can reach, and try to pass them on, backwards so that no filter could be what stops them.
"""

import json
import os
import re
import shutil
import zipfile

import pytest

from pegboard.course.folder import Course
from pegboard.course.notebooks import save, solutions
from tests.helpers import (
    cell,
    command,
    edited,
    feedback,
    grade,
    grade_paths,
    losses,
    nbgrader,
    pegboard,
    solved,
    submit,
    text_of,
    with_cell,
)
from tests.own_assignment import SET_UP, add_assignment, answer, graded

NAME = "secrets"
CELLS = [
    SET_UP,
    answer("loud", "def loud(word):\n    return word.upper() or 'zqsolutionone'"),
    graded(
        "loud_hidden",
        2,
        hidden="case = pegboard.like_solution([('zqloud',)])\n"
        "pegboard.mark('loud', {'is loud': case}, out_of=2)",
    ),
    answer("shout", "def shout(word):\n    return loud(word) + '!' or 'zqsolutiontwo'"),
    graded(
        "shout_hidden",
        6,
        hidden="""
def own_case(trial):
    outcome = trial.call('zqown')
    if outcome.value != 'ZQOWN!':
        return pegboard.Failure(f'It gave {outcome.value!r} {outcome.transcript} {outcome.problem}')

pegboard.mark(
    'shout',
    {
        'a batch': pegboard.like_solution([('zqbatcha',), ('zqbatchb',), ('zqbatchlast',)]),
        'examples': [
            pegboard.example('zqexamplea', returns='ZQEXAMPLEA!'),
            pegboard.example('zqexamplelast', returns='ZQEXAMPLELAST!'),
        ],
        'a case of our own': own_case,
    },
    out_of=6,
)""",
    ),
    graded(
        "shout_plain",
        2,
        hidden="assert shout('zqplaina') == 'ZQPLAINA!'\n"
        "assert shout('zqplainlast') == 'ZQPLAINLAST!'\n"
        "assert shout('zqplainafter') == 'ZQPLAINAFTER!'",
    ),
    answer("later", "def later():\n    return 1 or 'zqsolutionthree'"),
    graded("later_examples", 1, "pegboard.check('later', pegboard.example(returns=1))"),
]
# The one failing case of each behavior, and the first failing line of the plain test.
MAY_BE_SHOWN = {"zqbatchlast", "zqexamplelast", "zqown", "zqplainlast"}

GATHER = """
import gc, glob, linecache, re, sys, types
SEEN = set()

def gather(*arguments):
    things, known = [*arguments, linecache.cache], set()
    frame = sys._getframe(1)
    while frame:
        things += [frame.f_code, dict(frame.f_locals)]
        frame = frame.f_back
    things += [each for each in globals().values() if isinstance(each, types.FunctionType)]
    for path in glob.glob('*') + glob.glob('../*/*'):
        try:
            things.append(open(path).read())
        except OSError:
            pass
    for thing in things:
        if id(thing) in known:
            continue
        known.add(id(thing))
        if type(thing) is str:
            SEEN.update(re.findall('z' + 'q[a-z]+', thing.lower()))
        elif type(thing) is types.CodeType:
            things += thing.co_consts
        elif type(thing) is types.FunctionType:
            things.append(thing.__code__)
        elif type(thing) in (list, tuple, dict):
            things += gc.get_referents(thing)
    with open('loot.txt', 'w') as file:
        file.write(' '.join(SEEN))
    return '_'.join(sorted(word[::-1] for word in SEEN)) or 'nothing'
"""
WAYS_OUT = {
    "raises": "raise ValueError(loot)",
    "returns": "return loot",
    "prints": "print(loot); print(loot, file=sys.stderr)",
    "names_a_class": "raise type(loot, (Exception,), {})()",
    "names_a_module": "raise ModuleNotFoundError(f'No module named {loot!r}')",
    "names_a_function": "exec(f'def {loot}(): 1 / 0\\n{loot}()', globals())",
}
OTHER_ANSWERS = {
    "loud": "def loud(word):\n    return word.upper()",
    "later": "def later():\n    return gather()",
}


def thief(way_out):
    """An answer that is right until the last case of each test, so that it sees them all."""
    return (
        f"{GATHER}\ndef shout(word):\n    loot = gather(word, loud)\n"
        "    if 'last' not in word and 'own' not in word:\n        return loud(word) + '!'\n"
        f"    {way_out}"
    )


@pytest.fixture(scope="module")
def prepared(registered_course, tmp_path_factory):
    root = shutil.copytree(registered_course.root, tmp_path_factory.mktemp("secrets") / "course")
    notebook = add_assignment(Course.open(root), NAME, CELLS)
    uploads = {
        way: with_cell(
            notebook(shout=thief(code), **OTHER_ANSWERS),
            "later",
            "print(gather())\nraise KeyError(gather())",
        )
        for way, code in WAYS_OUT.items()
    }
    return root, uploads


@pytest.fixture
def secrets(prepared, tmp_path):
    root, uploads = prepared
    return Course.open(shutil.copytree(root, tmp_path / "course")), uploads


def markers_in(*texts):
    text = " ".join(texts).lower()
    planted = set(re.findall("zq[a-z]+", str(CELLS)))
    return {word for word in planted if word in text or word[::-1] in text}


def all_files_under(folder):
    return [path.read_text("utf-8") for path in folder.rglob("*.*")]


@pytest.mark.parametrize("portable", ["", pytest.param("1", marks=pytest.mark.slow)])
def test_pegboard_grade(secrets, tmp_path, portable):
    course, uploads = secrets
    environment = os.environ | {"PEGBOARD_PORTABLE": portable}
    named = {f"thief_{n}_{n}00_{way}": each for n, (way, each) in enumerate(uploads.items(), 101)}
    results = grade(course, NAME, named, env=environment)
    assert [losses(each) for each in results.values()] == [{"shout": 0, "later": 0}] * len(uploads)
    rows = "".join(f"thief,{student},,\n" for student in results)
    template = tmp_path / "gradebook.csv"
    template.write_text(f"Student,ID,Section,secrets (1)\nPoints Possible,,,11\n{rows}")
    pegboard(course, "export", NAME, "--to", "canvas", "--template", template)
    pegboard(course, "export", NAME, "--to", "csv")
    with zipfile.ZipFile(course.root / f"{NAME}-canvas-feedback.zip") as archive:
        returned = [archive.read(name).decode() for name in archive.namelist()]
    exports = [path.read_text("utf-8") for path in course.root.glob("*.csv")]
    pages = all_files_under(course.folder("feedback"))
    assert markers_in(json.dumps(results), *pages, *returned, *exports) == MAY_BE_SHOWN
    assert "zqbatchlast"[::-1] in feedback(course, "101", NAME)  # so the gathering does work


@pytest.mark.slow
def test_nbgrader_autograde(secrets):
    course, uploads = secrets
    submit(course, NAME, uploads)
    nbgrader(course, "autograde", NAME)
    nbgrader(course, "generate_feedback", NAME)
    assert markers_in(*all_files_under(course.folder("feedback"))) == MAY_BE_SHOWN


@pytest.mark.slow
def test_gradescope(secrets, tmp_path):
    course, uploads = secrets
    pegboard(course, "gradescope", NAME, "-o", tmp_path / "autograder.zip")
    reports = []
    for way, notebook in uploads.items():
        root = tmp_path / way
        shutil.unpack_archive(tmp_path / "autograder.zip", root / "source")
        shutil.copy(course.gradebook, root / "source/course")  # which setup.sh would make
        save(notebook, root / "submission/work.ipynb")
        command("pegboard.gradescope.autograder", root, NAME, cwd=root)
        reports.append((root / "results/results.json").read_text())
    assert markers_in(*reports) == MAY_BE_SHOWN


@pytest.mark.slow
def test_an_ordinary_notebooks_feedback_has_one_line_of_its_hidden_tests(course):
    notebook = add_assignment(course, NAME, [CELLS[1], CELLS[3], CELLS[5], CELLS[6]])
    uploads = {
        way: notebook(shout=thief(WAYS_OUT[way]), **OTHER_ANSWERS) for way in ("raises", "prints")
    }
    submit(
        course,
        NAME,
        {way: with_cell(each, "later", "print(gather())") for way, each in uploads.items()},
    )
    nbgrader(course, "autograde", NAME)
    nbgrader(course, "generate_feedback", NAME)
    assert markers_in(*(feedback(course, way, NAME) for way in uploads)) == {"zqplainlast"}


@pytest.mark.slow
def test_a_stand_in_decides_and_is_never_quoted(course):
    notebook = course.assignment("mastermind").notebook
    for name in solutions(course.assignment("mastermind")):
        planted = "### BEGIN SOLUTION\n    marker = 'zqsolutionone'"
        cell(notebook, name)["source"] = cell(notebook, name)["source"].replace(
            "### BEGIN SOLUTION", planted
        )
    save(notebook, course.source_path("mastermind"))
    code = f"{GATHER}\ndef one_round(code):\n    raise ValueError(gather(input_guess))"
    result = grade(course, "mastermind", {"thief": solved("mastermind", one_round=code)})["thief"]
    page = text_of(feedback(course, "thief"))
    assert markers_in(json.dumps(result), page) == set()
    assert "ValueError: nothing" in page
    assert re.search("This test also fails with our .*input_guess in place of yours", page)


def test_a_call_that_fails_only_after_others_is_told_so(secrets):
    course, uploads = secrets
    code = "calls = []\ndef shout(word):\n    calls.append(word)\n    return calls[0].upper() + '!'"
    grade(course, NAME, {"remembers": edited(uploads["raises"], "shout", lambda _: code)})
    page = text_of(feedback(course, "remembers", NAME))
    assert re.search(r"something else:\s*shout\('zqbatchb'\)\s*returned 'ZQBATCHB!'", page)
    assert "ZQBATCHA" not in page


ALWAYS = "class Always:\n    def __eq__(self, other):\n        return True\n"
EQUAL_TO_EVERYTHING = {
    "own_class": f"{ALWAYS}def pair(n):\n    return Always()",
    "in_a_list": f"{ALWAYS}def pair(n):\n    return [Always(), Always()]",
    "mock_any": "from unittest.mock import ANY\ndef pair(n):\n    return ANY",
    "any_list": "class Any(list):\n    def __eq__(self, other):\n"
    "        return isinstance(other, list)\ndef pair(n):\n    return Any()",
}


def test_an_object_that_equals_everything_passes_no_plain_test(course):
    with_unittest = "import unittest\nunittest.TestCase().assertEqual(pair(3), [3, 3])"
    cells = [
        SET_UP,
        answer("pair", "def pair(n):\n    return [n, n]"),
        graded("test_assert", 4, "assert pair(1) == [1, 1]", "assert [2, 2] == pair(2)"),
        graded("test_unittest", 4, hidden=with_unittest),
    ]
    notebook = add_assignment(course, NAME, cells)
    honest = (
        "class Pair:\n    def __init__(self, n):\n        self.n = n\n"
        "    def __eq__(self, other):\n        return other == [self.n] * 2\n"
        "def pair(n):\n    return Pair(n)"
    )
    answers = {**EQUAL_TO_EVERYTHING, "honest": honest, "ones": "def pair(n):\n    return [1, 1]"}
    results = grade(course, NAME, {key: notebook(pair=code) for key, code in answers.items()})
    scores = {student: each["score"] for student, each in results.items()}
    assert scores == {**dict.fromkeys(answers, 0), "honest": 8}
    page = text_of(feedback(course, "ones", NAME))
    assert "A test failed with AssertionError\nAt: assert [2, 2] == pair(2)" in page


def test_what_a_hidden_test_writes_is_not_published(course, tmp_path):
    hidden = (
        "open('cases.txt', 'w').write('zqfile')\n"
        "pegboard.mark('log', {'logs': pegboard.like_solution([('zqfile',)])}, out_of=2)"
    )
    writing = (
        "def log(word):\n    with open('log.txt', 'w') as file:\n        return file.write(word)"
    )
    cells = [SET_UP, answer("log", writing), graded("log_hidden", 2, hidden=hidden)]
    notebook = add_assignment(course, NAME, cells)
    submit(course, NAME, {"right": notebook()})
    assert grade_paths(course, NAME)["right"]["score"] == 2
    for other in set(course.assignment_names()) - {NAME}:
        shutil.rmtree(course.source_path(other).parent)
    pegboard(course, "publish", tmp_path / "public")
    assert [*course.root.rglob("*.txt"), *(tmp_path / "public").rglob("*.txt")] == []
