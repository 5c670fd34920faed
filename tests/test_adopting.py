"""`init`, `check` and `publish`, and the authors' page followed to the letter."""

import re
import subprocess
import sys

import pytest

from pegboard.course.assignment import Assignment
from pegboard.course.cells import new_cell
from pegboard.course.notebooks import filled_in, save
from pegboard.release.leaks import leaks
from tests.environments import environment
from tests.helpers import ASSIGNMENTS, ROOT, cell, command, edited, grade, pegboard, source

NAME = "mastermind"
STEP = re.compile(r"\*\*\d\. .*?\*\*(?P<text>.*?)```(?P<kind>\w+)\n(?P<source>.*?)\n```", re.DOTALL)


def cells_from_the_authors_page():
    """Make each cell as nbgrader's toolbar does."""
    for number, step in enumerate(STEP.finditer((ROOT / "docs/authors.md").read_text("utf-8"))):
        metadata = {}
        if tagged := re.search(r"Type \*(.*?)\*, id `(\w+)`(?:, (\d+) points)?", step["text"]):
            is_test = tagged[1] == "Autograder tests"
            marks = {"grade": is_test, "locked": is_test, "solution": not is_test, "task": False}
            marks |= {"grade_id": tagged[2], "schema_version": 3}
            metadata = {"nbgrader": marks | ({"points": int(tagged[3])} if is_test else {})}
        kind = "code" if step["kind"] == "python" else "markdown"
        yield new_cell(kind, step["source"], f"new-{number}", metadata)


@pytest.mark.slow
def test_the_authors_page_adds_an_exercise(course):
    notebook = course.assignment(NAME).notebook
    at = notebook["cells"].index(cell(notebook, "play_text"))
    notebook["cells"][at:at] = cells_from_the_authors_page()
    save(notebook, course.source_path(NAME))
    said = pegboard(course, "check", NAME).stdout
    assert said.startswith("mastermind, 110 points\n")
    assert said.count("  ok ") == 3

    pegboard(course, "release", NAME)
    blank = Assignment.read(course.folder("release") / NAME / f"{NAME}.ipynb").notebook
    assert "| `count_reds` | | 10 |" in cell(blank, "evaluation")["source"]
    assert "Keep a counter, as you did" in cell(blank, "set_up")["source"]
    answers = {
        "right": "code.count('RED')",
        "skips_the_last": "code[:3].count('RED')",
        "constant": "2",
    }
    results = grade(
        course,
        NAME,
        {
            s: filled_in(blank, {"count_reds": f"def count_reds(code): return {a}"})
            for s, a in answers.items()
        },
    )
    assert {s: each["score"] for s, each in results.items()} == {
        "right": 10,
        "skips_the_last": 2,
        "constant": 2,
    }

    notebook["cells"].remove(cell(notebook, "count_reds_hidden"))
    save(notebook, course.source_path(NAME))
    assert "added or removed: count_reds_hidden" in pegboard(course, "check", NAME, status=1).stdout


@pytest.mark.slow
def test_check_finds_each_kind_of_fault_and_changes_nothing(course):
    notebook = edited(
        course.assignment(NAME).notebook, "one_round", lambda text: text.replace("== 4", "== 3")
    )
    notebook = edited(notebook, "black_pins_examples", lambda _: "assert True")
    notebook = edited(
        notebook, "input_guess_hints", lambda _: "Use `while not input_color(color):`"
    )
    notebook = edited(notebook, "create_code_hidden", lambda text: re.sub("###.*", "", text))
    save(notebook, course.source_path(NAME))
    gradebook = course.gradebook.read_bytes()
    said = pegboard(course, "check", NAME, status=1).stdout
    assert said.count("FAILED") == 3
    for words in (
        "one_round gets 4 of 10",
        "black_pins gives 2",
        "can read: while",
        "create_code_hidden has no",
    ):
        assert words in said
    assert course.gradebook.read_bytes() == gradebook
    assert not course.folder("release").exists()


def test_init_never_overwrites(tmp_path):
    (tmp_path / "nbgrader_config.py").write_text("# mine")
    done = command("pegboard", "init", ".", cwd=tmp_path)
    assert "Kept your own nbgrader_config.py" in done.stderr
    assert (tmp_path / "nbgrader_config.py").read_text() == "# mine"
    assert sorted(path.stem for path in tmp_path.glob("source/*/*")) == ASSIGNMENTS


@pytest.mark.slow
def test_publish_writes_only_what_may_be_public(course, tmp_path):
    with (course.root / "nbgrader_config.py").open("a") as config:
        config.write("c.Pegboard.repository = 'example/public'\nc.Pegboard.title = 'Intro'\n")
    public = tmp_path / "public"
    gradebook = course.gradebook.read_bytes()
    assert pegboard(course, "publish", public).stderr == ""
    assert course.gradebook.read_bytes() == gradebook
    files = {path.relative_to(public).as_posix() for path in public.rglob("*") if path.is_file()}
    assert files == {"README.md", *(f"release/{name}/{name}.ipynb" for name in ASSIGNMENTS)}
    index = (public / "README.md").read_text()
    assert "# Intro\n" in index
    assert index.index("Rock-Paper") < index.index("Arena")
    for name in ASSIGNMENTS:
        notebook = Assignment.read(public / f"release/{name}/{name}.ipynb").notebook
        assert leaks(source(name), notebook) == []
        link = f"/github/example/public/blob/main/release/{name}/{name}.ipynb)"
        assert link in index
        assert link in notebook["cells"][0]["source"]
    assert "holds a course" in pegboard(course, "publish", ".", status=1).stderr


@pytest.mark.slow
@pytest.mark.parametrize("route", ["wheel", "git"])
def test_installed_outside_the_checkout(route, tmp_path):
    if route == "wheel":
        build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", tmp_path, ROOT]
        subprocess.run(build, check=True)
        (package,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this is not a git checkout")
    python = environment(tmp_path / "venv", ["-c", ROOT / "constraints.txt", package])
    program = python.replace("bin/python", "bin/pegboard")
    subprocess.run([program, "init", "course"], cwd=tmp_path, check=True)

    def run(*arguments):
        return subprocess.run(
            [program, *arguments],
            cwd=tmp_path / "course",
            check=True,
            capture_output=True,
            text=True,
        )

    assert "10 graded" in run("demo").stdout
    # Here the package, with its copy of the solutions, lies among the libraries.
    installed = next(tmp_path.glob(f"venv/**/pegboard/_course/source/{NAME}/{NAME}.ipynb"))
    peeking = f"def black_pins(guess, code): return len(open({str(installed)!r}).read())"
    (tmp_path / "peeks.py").write_text(peeking)
    assert "PermissionError" in run("grade", NAME, tmp_path / "peeks.py", "--json").stdout
