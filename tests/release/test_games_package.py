"""`pegboard.games` is one course's `games/` folder, and `import pegboard` loads nothing hidden."""

import pytest

import pegboard
from pegboard.course.games import games
from tests.helpers import ROOT, command


@pytest.fixture
def dice(tmp_path):
    folder = tmp_path / "games/dice"
    folder.mkdir(parents=True)
    (folder / "visible.py").write_text("SIDES = 6")
    (folder / "hidden.py").write_text("from .visible import SIDES")
    games(tmp_path)
    yield folder
    games(ROOT)


def test_an_edit_counts_at_once_and_nothing_is_written(dice, tmp_path):
    assert pegboard.games.dice.hidden.SIDES == 6
    (dice / "visible.py").write_text("SIDES = 8")
    games(tmp_path)
    assert pegboard.games.dice.hidden.SIDES == 8
    assert sorted(path.name for path in dice.iterdir()) == ["hidden.py", "visible.py"]


def test_a_game_that_the_course_lacks_is_not_taken_from_the_package(dice):
    with pytest.raises(AttributeError, match=r"There is no mastermind\.py in .*games"):
        _ = pegboard.games.mastermind


def test_a_missing_library_is_not_reported_as_a_missing_file(dice):
    (dice / "board.py").write_text("import no_such_library")
    with pytest.raises(ModuleNotFoundError, match="no_such_library"):
        _ = pegboard.games.dice.board


def test_a_students_process_cannot_import_a_hidden_file(dice, tmp_path):
    assert pegboard.games.dice.hidden
    games(tmp_path, released_only=True)
    assert pegboard.games.dice.visible.SIDES == 6
    assert not hasattr(pegboard.games.dice, "hidden")


def test_the_students_side_of_the_sandbox_loads_no_marking(tmp_path):
    (tmp_path / "probe.py").write_text(
        "import sys, pegboard, pegboard.sandbox.student.server\n"
        "print(pegboard.check.__name__, 'pegboard.marking' in sys.modules)\n"
        "print(pegboard.mark.__name__, 'pegboard.marking' in sys.modules)"
    )
    assert command("probe", cwd=tmp_path).stdout.split() == ["check", "False", "mark", "True"]
