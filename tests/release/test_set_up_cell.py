"""The set-up cell is short, holds the whole kit as it is, and holds nothing hidden."""

import re

import pytest

import pegboard
from pegboard.release.leaks import leaks
from pegboard.release.packing import game_sources, pack, unpack
from pegboard.support.errors import PegboardError
from tests.helpers import (
    ASSIGNMENTS,
    ROOT,
    cell,
    one_is_quick,
    released,
    run_all,
    shown,
    solved,
    source,
)
from tests.public_names import ALL_WORK, PROBE

each_assignment = pytest.mark.parametrize("name", ASSIGNMENTS)


def set_up_of(name):
    return cell(released(name), "set_up")["source"]


@each_assignment
def test_it_has_at_most_40_lines_and_only_one_is_long(name):
    lines = set_up_of(name).split("\n")
    assert len(lines) <= 40
    assert sum(len(line) > 110 for line in lines) == 1


@each_assignment
def test_it_holds_every_file_of_the_kit_unchanged(name):
    modules = unpack(set_up_of(name))
    packed = [code for module, code in modules.items() if module.startswith("_pegboard.kit")]
    files = [path.read_text("utf-8") for path in (ROOT / "src/pegboard/kit").rglob("*.py")]
    assert sorted(packed) == sorted(files), "run `make notebooks`"


def test_the_probe_uses_every_name_that_the_reference_offers_to_students():
    page = (ROOT / "docs/reference.md").read_text("utf-8").partition("## games/")[0]
    offered = set()
    for names, meaning in re.findall(r"(?m)^\| (`.*?) \| (.*)", page):
        if not meaning.startswith("**hidden"):
            offered.update(re.findall(r"`(\w+=?)", names))
    assert {"check", "raises=", "Board"} <= offered
    for name in offered:
        assert (name if name.endswith("=") else f"pegboard.{name}") in PROBE
    assert [name for name in pegboard.kit.__all__ if f"pegboard.{name}" not in PROBE] == []


@pytest.mark.parametrize("name", one_is_quick(*ASSIGNMENTS))
def test_every_public_name_works_in_a_real_kernel(name, tmp_path):
    notebook = solved(name)
    cell(notebook, "scratch")["source"] = PROBE
    assert ALL_WORK in shown(run_all(notebook, tmp_path), "scratch")


def with_a_packed_module(module, code):
    notebook = released("mastermind")
    set_up = cell(notebook, "set_up")
    line = pack(unpack(set_up["source"]) | {module: code})
    set_up["source"] = re.sub(r"(?m)^pegboard = .*", line, set_up["source"])
    return notebook


@pytest.mark.parametrize(
    ("module", "path"),
    [
        ("games.mastermind.hidden", "games/mastermind/hidden.py"),
        ("marking.marks", "src/pegboard/marking/marks.py"),
        ("kit.scoring", "games/pegs/scoring.py"),
    ],
)
def test_a_hidden_file_in_the_packed_line_is_a_leak(module, path):
    notebook = with_a_packed_module(f"_pegboard.{module}", (ROOT / path).read_text("utf-8"))
    assert f"the module {module}" in leaks(source("mastermind"), notebook)


def test_a_solutions_line_in_a_packed_comment_is_a_leak():
    line = "while not input_color(color):"
    notebook = with_a_packed_module("_pegboard.games.mastermind.board", f"# {line}")
    assert leaks(source("mastermind"), notebook) == [line]


def game_with_a_board(folder, code):
    (folder / "games/dice").mkdir(parents=True)
    (folder / "games/dice/board.py").write_text(code)
    return game_sources(["games.dice.board"], folder)


@pytest.mark.parametrize(
    ("written", "packed"),
    [
        ("import pegboard  # the kit", "import _pegboard as pegboard  # the kit"),
        ("import pegboard as kit", "import _pegboard as kit"),
        ("from pegboard import(Board)  # no mark", "from _pegboard import(Board)  # no mark"),
    ],
)
def test_a_game_imports_the_kit_under_its_name_in_the_notebook(tmp_path, written, packed):
    assert game_with_a_board(tmp_path, written)["_pegboard.games.dice.board"] == packed


@pytest.mark.parametrize("code", ["from pegboard import Board, mark", "pegboard.mark()"])
def test_a_released_file_cannot_use_a_name_for_hidden_tests(tmp_path, code):
    with pytest.raises(PegboardError, match=r"games.dice.board uses pegboard.mark, which students"):
        game_with_a_board(tmp_path, code)
