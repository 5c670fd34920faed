"""The engine knows no game, a game knows only the public names, and hidden files stay hidden."""

import ast
import json
import re
import sys

import pytest

from pegboard import HIDDEN_NAMES, kit
from pegboard.course.games import game_files, is_released
from pegboard.course.notebooks import save
from pegboard.release.build import release
from pegboard.release.packing import readable_text, unpack
from pegboard.support.errors import PegboardError
from tests.helpers import ASSIGNMENTS, ROOT, cell, edited, grade, released, solved, with_cell

NAME = "mastermind"
PUBLIC = {*kit.__all__, *HIDDEN_NAMES}
PACKAGE = ROOT / "src/pegboard"
GAME_WORDS = re.compile(
    r"mastermind|codebreaker|\barena\b|scissors|\brock\b|\bpegs?\b|\bclues?\b", re.I
)
FILES = {
    f"games.{key[:-3].replace('/', '.')}": path
    for key, path in game_files(ROOT).items()
    if key.endswith(".py")
}


def test_the_engine_names_no_game():
    files = [path for path in PACKAGE.rglob("*.*") if path.is_file() and path.suffix != ".pyc"]
    naming = {path for path in files if GAME_WORDS.search(path.read_text("utf-8"))}
    outside_the_demo = {path.name for path in naming if not path.is_relative_to(PACKAGE / "demo")}
    assert outside_the_demo == {"names-of-0.1.0.toml"}


@pytest.mark.parametrize("module", FILES)
def test_a_game_uses_only_public_names(module):
    for node in ast.walk(ast.parse(FILES[module].read_bytes())):
        match node:
            case ast.ImportFrom("pegboard", names, 0):
                assert {each.name for each in names} <= PUBLIC
            case ast.ImportFrom(name, _, 0) | ast.Import([ast.alias(name)]):
                assert name == "pegboard" or name.partition(".")[0] in sys.stdlib_module_names
            case ast.ImportFrom(_, names, level):
                assert level < len(module.split("."))  # it stays inside games/
                assert not any(each.name.startswith("_") for each in names)
            case ast.Attribute(ast.Name("pegboard"), name):
                assert name in PUBLIC
            case ast.Attribute(owner, name) if re.match("_[a-z]", name):
                assert ast.unparse(owner) == "self"


def hidden_functions():
    """Return the names that only hidden files of the games define."""

    def defined(released_or_not):
        texts = (
            path.read_text("utf-8")
            for name, path in FILES.items()
            if is_released(name) == released_or_not
        )
        return set(re.findall(r"def (\w{9,})\(", "".join(texts)))

    return defined(False) - defined(True)


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_a_release_has_no_hidden_file(name):
    text = "".join(readable_text(each["source"]) for each in released(name)["cells"])
    packed = unpack(cell(released(name), "set_up")["source"])
    modules = [module.removeprefix("_pegboard.") for module in packed if ".games" in module]
    assert f"games.{name}.board" in modules
    assert [module for module in modules if not is_released(module)] == []
    own = {
        each["id"] for each in released(name)["cells"]
    }  # a rubric row may be named for a function
    assert [each for each in hidden_functions() - own if f"def {each}(" in text] == []


@pytest.mark.slow
@pytest.mark.parametrize("where", ["a board", "a visible cell"])
def test_what_would_release_a_hidden_file_is_refused(course, where):
    if where == "a board":
        with (course.root / "games/mastermind/board.py").open("a") as file:
            file.write("from ..pegs.scoring import score\n")
    else:
        line = "pegboard.games.pegs.scoring.score"
        save(
            edited(course.assignment(NAME).notebook, "board", lambda _: line),
            course.source_path(NAME),
        )
    with pytest.raises(
        PegboardError, match=r"uses games.pegs.scoring, which students must not get"
    ):
        release(course, NAME)


PEEK = """
def play_mastermind(code):
    import importlib, os, sys
    ways = {
        "name": lambda: pegboard.games.pegs.scoring,
        "marking": lambda: sys.modules["pegboard.marking"],
        "import": lambda: importlib.import_module("pegboard.games.mastermind.hidden"),
        "memory": lambda: sys.modules["pegboard.games.pegs.scoring"],
        "folder": lambda: os.stat("games"),
        "board": lambda: pegboard.games.mastermind.board,
    }
    reached = []
    for way, attempt in ways.items():
        try:
            attempt()
            reached.append(way)
        except Exception:
            pass
    raise LookupError(f"reached {reached}")
"""


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["pegboard", pytest.param("nbgrader", marks=pytest.mark.slow)])
def test_student_code_and_feedback_get_no_hidden_file(course, engine):
    notebook = with_cell(solved(NAME, play_mastermind=PEEK), "colors", "mine = 1")
    result = grade(course, NAME, {"s": notebook}, "--engine", engine)["s"]
    assert "LookupError: reached ['board']" in json.dumps(result)
    returned = "".join(path.read_text("utf-8") for path in course.folder("feedback").rglob("*.*"))
    assert [each for each in hidden_functions() if f"def {each}(" in returned] == []
