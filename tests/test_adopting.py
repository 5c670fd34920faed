"""`init`, `check` and `publish`, and the authors' page followed to the letter."""

import re
import subprocess
import sys

import pytest

from pegboard import HIDDEN_NAMES, kit
from pegboard.course.assignment import Assignment
from pegboard.course.notebooks import filled_in, save, solutions
from pegboard.release.leaks import leaks
from pegboard.release.packing import readable_text
from tests.authors_page import follow_the_page
from tests.environments import environment
from tests.helpers import ASSIGNMENTS, ROOT, cell, command, edited, grade, losses, pegboard, source

NAME = "mastermind"


@pytest.mark.slow
def test_the_authors_page_builds_a_sixth_assignment(tmp_path):
    course, said = follow_the_page(tmp_path)
    assert "hangman, 10 points\n" in said
    assert "hangman, 50 points\n" in said
    assert "ok     1 right and 1 wrong answers" in said

    blank = Assignment.read(course.folder("release") / "hangman/hangman.ipynb").notebook
    assert "It skips the last letter" in readable_text(cell(blank, "set_up")["source"])
    right = solutions(course.assignment("hangman"))
    slips = {
        "skips": ("count_letter", "word.count", "word[:-1].count"),
        "fixed": ("pick_word", "random.choice(WORDS)", "WORDS[0]"),
        "crooked": ("draw_gallows", "|   O", "|  O"),
        "lenient": ("draw_gallows", "misses < 0 or ", ""),
        "forgiving": ("Puzzle", "+= 1", "+= 0"),
        "capitals": ("play", ".lower()", ""),
    }
    notebooks = {"right": filled_in(blank, right)}
    for student, (exercise, old, new) in slips.items():
        notebooks[student] = filled_in(blank, right | {exercise: right[exercise].replace(old, new)})
    results = grade(course, "hangman", notebooks)
    assert results.pop("right")["score"] == 50
    assert {student: list(losses(result)) for student, result in results.items()} == {
        student: [exercise] for student, (exercise, _, _) in slips.items()
    }
    pegboard(course, "report", "hangman")
    report = (course.root / "reports/hangman.html").read_text("utf-8")
    assert "It skips the last letter" in report
    assert "A capital counts as a miss" in report

    notebook = course.assignment("hangman").notebook
    notebook["cells"].remove(cell(notebook, "play_hidden"))
    save(notebook, course.source_path("hangman"))
    assert "added or removed: play_hidden" in pegboard(course, "check", "hangman", status=1).stdout


def test_the_reference_has_every_public_name():
    page = (ROOT / "docs/reference.md").read_text("utf-8")
    first_columns = " ".join(re.findall(r"(?m)^\| (.*?) \|", page))
    assert {*kit.__all__, *HIDDEN_NAMES} - set(re.findall(r"`(\w+)", first_columns)) == set()
    hidden = " ".join(re.findall(r"(?m)^\| (.*?) \| \*\*hidden", page))
    assert set(re.findall(r"`(\w+)[(`]", hidden)) == HIDDEN_NAMES.keys()


@pytest.mark.slow
def test_check_finds_each_kind_of_fault_and_changes_nothing(course):
    notebook = edited(
        course.assignment(NAME).notebook, "one_round", lambda text: text.replace("== 4", "== 3")
    )
    notebook = edited(notebook, "black_pins_examples", lambda _: "assert True")
    notebook = edited(
        notebook, "input_guess_hints", lambda _: "Use `while not input_color(color):`"
    )
    notebook = edited(notebook, "create_code_hidden", lambda _: "assert create_code()")
    save(notebook, course.source_path(NAME))
    gradebook = course.gradebook.read_bytes()
    said = pegboard(course, "check", NAME, status=1).stdout
    assert said.count("FAILED") == 6  # the text now contradicts one_round too
    for words in (
        "one_round gets ",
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
    assert "Added 4 lines at the end of nbgrader_config.py" in done.stdout
    assert (tmp_path / "nbgrader_config.py").read_text().startswith("# mine\n")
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
        assert link in notebook["cells"][1]["source"]
    assert "holds a course" in pegboard(course, "publish", ".", status=1).stderr


@pytest.mark.slow
@pytest.mark.parametrize("route", [pytest.param("wheel", marks=pytest.mark.ci), "git"])
def test_installed_outside_the_checkout(route, tmp_path):
    if route == "wheel":
        build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", tmp_path, ROOT]
        subprocess.run(build, check=True)
        (package,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this is not a git checkout")
    # The libraries come the quick way, and Pegboard itself as the manual says.
    pins = ["-c", ROOT / "constraints.txt"]
    python = environment(tmp_path / "venv", [*pins, "-r", ROOT / "pyproject.toml"])
    subprocess.run([python, "-m", "pip", "install", "--quiet", *pins, package], check=True)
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
    run("new", "sixth")
    run("check", "sixth")
    # Here the package, with its copy of the solutions, lies among the libraries.
    installed = next(tmp_path.glob(f"venv/**/pegboard/_course/source/{NAME}/{NAME}.ipynb"))
    peeking = f"def black_pins(guess, code): return len(open({str(installed)!r}).read())"
    (tmp_path / "peeks.py").write_text(peeking)
    assert "PermissionError" in run("grade", NAME, tmp_path / "peeks.py", "--json").stdout
