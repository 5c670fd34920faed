"""`pegboard new`, and `pegboard check` on what an author may make of its assignment."""

import shutil

import pytest

from pegboard.authoring.alone import faults_alone
from pegboard.authoring.answers import read_answers
from pegboard.authoring.check import check, copy_of
from pegboard.authoring.new_assignment import new_assignment
from pegboard.course.assignment import Assignment
from pegboard.course.cells import new_cell
from pegboard.course.folder import Course
from pegboard.course.notebooks import save
from pegboard.grading.run import Run
from pegboard.release.build import release
from pegboard.release.packing import readable_text
from pegboard.support.errors import PegboardError
from tests.authors_page import marks
from tests.helpers import ROOT, cell, pegboard

NAME = "sixth"
COMPARES = "every test compares something"
ALONE = "the solved release runs without Pegboard"


@pytest.fixture
def course(tmp_path):
    """A course with nothing but the new assignment."""
    shutil.copy(ROOT / "nbgrader_config.py", tmp_path)
    course = Course.open(tmp_path)
    new_assignment(course, NAME)
    return course


@pytest.fixture
def notebook(course):
    return course.assignment(NAME).notebook


def add_exercise(notebook, name, body, case, *, points=1, hidden=""):
    """Add `name()`, with a visible check of `case`, and a hidden test of the case `hidden`."""
    answer = f"def {name}():\n    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION"
    kind = "Autograded tests" if points else "Read-only"
    cells = [
        (answer, marks("Autograded answer", name)),
        (f"pegboard.check({name!r}, pegboard.{case})", marks(kind, f"{name}_examples", points)),
    ]
    if hidden:
        test = f"pegboard.mark({name!r}, {{'works': pegboard.{hidden}}}, out_of=1)"
        test = f"### BEGIN HIDDEN TESTS\n{test}\n### END HIDDEN TESTS"
        cells.append((test, marks("Autograded tests", f"{name}_hidden", 1)))
    for source, metadata in cells:
        add_cell(notebook, source, metadata)


def add_cell(notebook, source, metadata=None, before=None):
    new = new_cell("code", source, f"new-{len(notebook['cells'])}", metadata)
    cells = notebook["cells"]
    cells.insert(cells.index(cell(notebook, before)) if before else len(cells), new)


def failed(course, notebook, answers=()):
    """Map each claim that `check` fails to its faults."""
    save(notebook, course.source_path(NAME))
    with copy_of(course) as aside:
        findings = check(Run(aside, aside.assignment(NAME), 1, print), answers)
    return {finding.claim: finding.faults for finding in findings if finding.faults}


@pytest.mark.parametrize("name", ["two words", "a-b", "2nd", "class", "../up", "", "_a"])
def test_new_refuses_a_name(course, name):
    with pytest.raises(PegboardError, match=r"another name|Python name"):
        new_assignment(course, name)
    assert course.assignment_names() == [NAME]


@pytest.mark.parametrize("removed", ["source", "games"])
def test_new_never_overwrites(course, removed):
    (course.root / "games" / NAME).mkdir(parents=True)
    shutil.rmtree(course.root / removed)
    assert "exists already" in pegboard(course, "new", NAME, status=1).stderr
    assert not (course.root / removed).exists()


@pytest.mark.slow
def test_a_run_that_checks_nothing_fails(course, notebook):
    assert "no answer to grade" in pegboard(course, "check", "--answers", status=1).stderr
    for name in ("count_letter_examples", "count_letter_hidden"):
        notebook["cells"].remove(cell(notebook, name))
    save(notebook, course.source_path(NAME))
    assert "FAILED it has a test" in pegboard(course, "check", status=1).stdout
    shutil.rmtree(course.folder("source"))
    assert "no assignment to check" in pegboard(course, "check", status=1).stderr


def test_an_answer_that_is_neither_right_nor_wrong_is_refused(course):
    folder = course.root / "games" / NAME / "answers/count_letter"
    folder.mkdir(parents=True)
    (folder / "rigth_one.py").touch()
    with pytest.raises(PegboardError, match=r"rigth_one\.py is not named"):
        read_answers(course.root, NAME)


@pytest.mark.slow
def test_tests_that_compare_nothing_are_named(course, notebook):
    stars, table = r"print('*\n**')", r"print('Your board\n. | .')"
    add_exercise(notebook, "triangle", stars, r"example(shows='*\n**')")
    add_exercise(notebook, "unmarked", "return 1", "example()", points=0)
    add_exercise(notebook, "lax", "return 1", "example(returns=1)", hidden="example()")
    add_exercise(notebook, "titled", table, r"example(shows='Your board\n. | .')")
    add_exercise(notebook, "bar", "print('Votes: ###')", "example(shows='Votes: ###')")
    exact = r"example(shows='Your board\n. | .', exact=True)"
    add_exercise(notebook, "copied", table, exact, hidden="like_solution([()])")
    add_exercise(notebook, "sound", table, exact, hidden="like_solution([()], exact=True)")
    add_exercise(notebook, "ruled", r"print('Hi\n-----')", r"example(shows='Hi\n-----')")
    found = failed(course, notebook)
    assert list(found) == [COMPARES]
    assert {fault.split()[0]: "exact=True" in fault for fault in found[COMPARES]} == {
        "triangle_examples": True,
        "unmarked_examples": False,
        "lax_hidden": False,
        "titled_examples": True,
        "bar_examples": True,
        "copied_hidden": True,
    }


@pytest.mark.slow
def test_a_blank_and_a_minus_sign_count(course, notebook):
    add_exercise(notebook, "blank", "print('Word: D G')", "example(shows='Word: D _ G')")
    add_exercise(notebook, "minus", "print('Total = 5')", "example(shows='Total = -5')")
    found = failed(course, notebook)
    assert [each.split()[0] for each in found["the solution gets full marks"]] == ["blank", "minus"]
    assert [each.split()[0] for each in found[ALONE]] == ["blank_examples", "minus_examples"]


@pytest.mark.slow
def test_harmless_edits_stay_sound(course, notebook):
    cell(notebook, "set_up")["source"] = "import pegboard  # note\n\npegboard.start(globals())"
    late = "\n\n| Late by | Points lost |\n|---|---|\n| 1 day | 10 |"
    rubric = "## Evaluation\n\n| Function | Points |\n|---|---|\n| `count_letter` | 10 |"
    notebook["cells"].append(new_cell("markdown", rubric + late, "evaluation"))
    shared = "return len([other for other in word if other == letter])"
    answer, hidden = cell(notebook, "count_letter"), cell(notebook, "count_letter_hidden")
    answer["source"] = answer["source"].replace("return word.count(letter)", shared)
    assert shared in answer["source"]
    mistakes = '{"It stops at the first match.": lambda word, letter: int(letter in word)}'
    hidden["source"] = hidden["source"].replace('"s")])', f'"s")], {mistakes})')
    add_cell(notebook, f"def worked_example(word, letter):\n    {shared}")
    given = 'COLORS = ["red", "blue", "pink", "gray", "green"]'
    add_cell(notebook, given, marks("Read-only", "colors"), before="count_letter_text")
    visible = cell(notebook, "count_letter_examples")
    visible["source"] = visible["source"].replace(
        '"banana", "a", returns=3', 'COLORS[4], "e", returns=2'
    )
    assert "COLORS[4]" in visible["source"]

    assert failed(course, notebook, read_answers(course.root, NAME)) == {}
    released = Assignment.read(release(course, NAME)).notebook
    assert cell(released, "evaluation")["source"].endswith(late)
    assert "It stops at the first match" in readable_text(cell(released, "set_up")["source"])


@pytest.mark.slow
def test_a_locked_board_costs_no_marks(tmp_path):
    name = "mastermind_codebreaker"
    shutil.copy(ROOT / "nbgrader_config.py", tmp_path)
    shutil.copytree(ROOT / "games", tmp_path / "games")
    course = Course.open(tmp_path)
    notebook = Assignment.read(ROOT / "source" / name / f"{name}.ipynb").notebook
    code = [each for each in notebook["cells"] if each["cell_type"] == "code"]
    boards = [each for each in code if ".board." in each["source"]]
    assert boards
    for number, board in enumerate(boards):
        board["metadata"] = marks("Read-only", f"board_{number}")
    save(notebook, course.source_path(name))
    assert "ok     the solution gets full marks" in pegboard(course, "check").stdout


@pytest.mark.slow
def test_a_release_with_no_kit_fails(course, notebook):
    cell(notebook, "set_up")["source"] = "import pegboard"
    assert "has no kit" in failed(course, notebook)[ALONE][0]


@pytest.mark.slow
def test_a_release_that_needs_the_package_fails(course, notebook):
    add_cell(notebook, "from pegboard import words")
    add_cell(notebook, "input('A student has a keyboard.')")
    (fault,) = failed(course, notebook)[ALONE]
    assert "stops with ModuleNotFoundError" in fault


@pytest.mark.slow
def test_a_release_that_ends_its_kernel_fails(notebook, tmp_path):
    notebook["cells"] = [new_cell("code", "import os; os._exit(1)", "end")]
    assert "ended Python" in faults_alone(notebook, tmp_path)[0]


@pytest.mark.slow
def test_answers_that_are_marked_otherwise_are_named(course):
    folder = course.root / "games" / NAME / "answers"
    right = "def count_letter(word, letter): return word.count(letter)"
    answers = {
        "count_letter/right_but_not.py": right + " + 1",
        "count_letter/wrong_but_not.py": right,
        "count_letter/wrong_untold.py": f"# message: Mind the gap\n{right} + 1",
        "renamed/right_one.py": right,
    }
    for name, text in answers.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    said = pegboard(course, "check", "--answers", status=1).stdout
    assert said.count("FAILED") == 1
    assert said.count(".py ") == len(answers)
    for words in (
        "right_but_not.py is right, but count_letter gets",
        "wrong_but_not.py is wrong, but gets full marks",
        'wrong_untold.py should be told "Mind the gap"',
        "right_one.py fits no answer cell",
    ):
        assert words in said
