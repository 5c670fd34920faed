import json
import re
import shutil

import pytest

from pegboard.course.assignment import Assignment
from pegboard.course.cells import Role, grade_id, points, role
from pegboard.course.notebooks import save
from pegboard.release.build import release
from pegboard.release.leaks import leaks
from pegboard.release.packing import readable_text, unpack
from pegboard.release.points import with_points
from pegboard.support.errors import PegboardError
from tests.helpers import ASSIGNMENTS, ROOT, cell, released, source

each_assignment = pytest.mark.parametrize("name", ASSIGNMENTS)
SECTIONS = ["Instructions", "Play", "Your progress", "Learning Objectives", "Evaluation"]
SECTIONS += ["Collaboration", "Submission Instructions", "Scratch Work"]


def unpacked(path):
    """Read a release without its compressed bytes, which differ between builds of zlib."""
    notebook = Assignment.read(path).notebook
    set_up = cell(notebook, "set_up")
    set_up["source"] = [readable_text(set_up["source"]), *unpack(set_up["source"])]
    return notebook


@each_assignment
def test_the_committed_release_is_current(course, name):
    committed = ROOT / "release" / name / f"{name}.ipynb"
    assert unpacked(release(course, name)) == unpacked(committed), "run `make notebooks`"


@each_assignment
def test_no_solution_and_no_hidden_test_is_released(name):
    assert leaks(source(name), released(name)) == []


@pytest.mark.parametrize(
    "line",
    ["while not input_color(color):", '"GREEN BLUE PURPLE YELLOW", "BROWN BROWN RED BROWN"'],
)
def test_a_leak_is_found(line):
    notebook = released("mastermind")
    cell(notebook, "score_guess_hints")["source"] += f"\nTry `{line}`"
    assert leaks(source("mastermind"), notebook) == [line]


@each_assignment
def test_the_rubric_agrees_with_the_cells(name):
    rows = re.findall(
        r"^\| *(.+?) *\|.*?([\d.]+)\** \|$", cell(released(name), "evaluation")["source"], re.M
    )
    *rows, (_, total) = rows
    assert float(total) == sum(float(worth) for _, worth in rows) == source(name).max_score
    for each in source(name).cells:
        assert with_points(source(name), each) == each["source"], "run `make notebooks`"


def test_changed_points_reach_the_rubric_and_the_hidden_test():
    assignment = Assignment.read(ROOT / "source/mastermind/mastermind.ipynb")
    hidden = cell(assignment.notebook, "score_guess_hidden")
    hidden["metadata"]["nbgrader"]["points"] = 26
    rubric = with_points(assignment, cell(assignment.notebook, "evaluation"))
    assert "white pins | 30 |" in rubric
    assert "| **110** |" in rubric
    assert "out_of=26" in with_points(assignment, hidden)


@each_assignment
def test_every_notebook_has_the_same_parts(name):
    cells = source(name).cells
    text = "\n".join(each["source"] for each in cells if each["cell_type"] == "markdown")
    headings = re.findall(r"^## (.+)", text, re.M)
    assert [heading for heading in headings if heading in SECTIONS] == SECTIONS
    by_id = {each["id"]: each for each in cells}
    for answer in (grade_id(each) for each in cells if role(each) is Role.ANSWER):
        assert "NameError" in by_id[f"{answer}_examples"]["source"]
        assert by_id[f"{answer}_examples"]["metadata"]["jupyter"] == {"source_hidden": True}
        assert "<summary>Hint 2" in by_id[f"{answer}_hints_2"]["source"]
        if visible := points(by_id[f"{answer}_examples"]):
            assert visible <= 0.3 * source(name).max_scores[answer]
    for each in released(name)["cells"]:
        if grade_id(each).endswith("_hidden"):
            assert re.fullmatch(r"# Hidden tests .*", each["source"])


@each_assignment
def test_no_source_cell_was_saved_unrun(name):
    # nbval would not compare such a cell's output.
    code = [each for each in source(name).cells if each["cell_type"] == "code" and each["source"]]
    assert all(each["execution_count"] for each in code), "run `make notebooks`"


def test_a_refused_release_keeps_the_old_one(course):
    before = release(course, "mastermind").read_bytes()
    notebook = course.assignment("mastermind").notebook
    answer = cell(notebook, "black_pins")
    answer["source"] = answer["source"].replace("### END SOLUTION", "")
    save(notebook, course.source_path("mastermind"))
    with pytest.raises(PegboardError, match=r"mastermind.ipynb cannot be released: .*solution"):
        release(course, "mastermind")
    assert (course.folder("release") / "mastermind/mastermind.ipynb").read_bytes() == before


def test_a_notebook_whose_game_was_deleted_is_refused(course):
    shutil.rmtree(course.root / "games/mastermind")
    with pytest.raises(PegboardError, match=r"uses games/mastermind, which the course does not"):
        release(course, "mastermind")


def test_colabs_autocomplete_is_off_unless_the_instructor_turns_it_on(course):
    name = "rock_paper_scissors"
    assert released(name)["metadata"]["colab"] == {"generative_ai_disabled": True}
    course.config.Pegboard.colab_autocomplete = True
    assert "colab" not in Assignment.read(release(course, name)).notebook["metadata"]


def test_the_badge_opens_the_courses_repository(course):
    course.config.Pegboard.repository = "https://github.com/example/course.git"
    title = "".join(json.loads(release(course, "mastermind").read_bytes())["cells"][1]["source"])
    assert "/github/example/course/blob/main/release/mastermind/mastermind.ipynb)" in title
    assert "Upload notebook" not in title
    assert "Upload notebook" in released("mastermind")["cells"][1]["source"]
