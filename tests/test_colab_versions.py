"""The released notebooks on Colab's versions of IPython and ipywidgets. This is not Colab."""

import json
import subprocess
import sys

import pytest

from pegboard.course.cells import grade_id
from tests.environments import COLAB, environment, find_python
from tests.helpers import ASSIGNMENTS, ROOT, cell, released, run_all, shown, solved, with_cell
from tests.kit.runaways import RUNAWAYS, function
from tests.public_names import ALL_WORK, PROBE
from tests.widget_messages import BUG_HUNT, HANDS, WATCH

pytestmark = pytest.mark.slow

# Runs in the kernel, after the notebook, and turns to its last board.
LAST_BOARD = """
assert _w.__version__ == "7.7.1"

def pick(*indexes, first=0):
    dropdowns = [each for each in parts if isinstance(each, _w.Dropdown)]
    for dropdown, index in zip(dropdowns[first:], indexes):
        dropdown.set_state({"index": index})

parts = _inside([each for each in _w.Widget.widgets.values() if isinstance(each, _w.VBox)][-1])
"""
GAMES = {
    "rock_paper_scissors": """
for _ in range(60):
    pick(1)
    press("Play")
    if "🎉 You won!" in text():
        break
assert "🎉 You won!" in text() and "User choice: &#x27;paper" in text()
""",
    "mastermind": """
create_code = lambda: ["BLUE", "RED", "RED", "GREEN"]
press("New game")
pick(0, 0, 1, 1)
press("Guess")
assert "2 black, 1 white" in text()
pick(2, 0, 0, 1)
press("Guess")
assert "cracked the code with guess 2" in text()
""",
    "mastermind_console": """
generateCode = lambda: ["red", "blue", "orange", "blue"]
press("New game")
pick(0, 1, 2, 3)
press("Guess")
assert "1 black, 1 white" in text() and "Tries left: 9" in text()
pick(0, 4, 1, 4)
press("Guess")
assert "cracked the code with guess 2" in text()
""",
    "mastermind_codebreaker": """
pick(0, 4, first=4)
press("Answer")
assert "Codes still possible: 1,296" not in text()
all_combinations = lambda: ["GRYB"]
press("New game")
pick(4, 0, first=4)
press("Answer")
assert "found the secret with guess 1" in text()
""",
    "mastermind_arena": """
pick(5, 3, 5, 4)
press("Play to the end")
assert "Your player won" in text()
""",
}


@pytest.fixture(scope="module")
def colab(tmp_path_factory):
    """The name of a kernel with Colab's versions, on Python 3.13 where that can be had."""
    folder = tmp_path_factory.mktemp("colab")
    python = environment(folder / "venv", COLAB, find_python("3.13") or sys.executable)
    spec = folder / "kernels/colab/kernel.json"
    spec.parent.mkdir(parents=True)
    argv = [python, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    spec.write_text(json.dumps({"argv": argv, "display_name": "colab", "language": "python"}))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PATH", str(folder))
        yield "colab"


@pytest.mark.parametrize("name", ASSIGNMENTS)
@pytest.mark.ci
def test_untouched(name, colab, tmp_path):
    assert shown(run_all(released(name), tmp_path, colab), "progress").startswith("📋 0 of")


@pytest.mark.parametrize("name", ASSIGNMENTS)
@pytest.mark.ci
def test_solved_and_played(name, colab, tmp_path):
    notebook = solved(name)
    cell(notebook, "scratch")["source"] = HANDS + LAST_BOARD + GAMES[name] + "print('played')"
    notebook = run_all(notebook, tmp_path, colab)
    for check in (grade_id(each) for each in notebook["cells"]):
        assert not check.endswith("_examples") or shown(notebook, check).startswith("✅")
    assert shown(notebook, "scratch") == "played\n"


@pytest.mark.ci
def test_every_public_name_works(colab, tmp_path):
    notebook = solved("mastermind")
    cell(notebook, "scratch")["source"] = PROBE
    assert ALL_WORK in shown(run_all(notebook, tmp_path, colab), "scratch")


@pytest.mark.ci
def test_watch_and_find_the_bug(colab, tmp_path):
    notebook = solved("mastermind", input_color="def input_color(c):\n    return c != 'WHITE'")
    cell(notebook, "scratch")["source"] = f"{HANDS}{WATCH}{BUG_HUNT}print('ok')"
    notebook = with_cell(notebook, "input_color_examples", "pegboard.watch()")
    assert shown(run_all(notebook, tmp_path, colab), "scratch") == "ok\n"


@pytest.mark.parametrize("version", ["3.10", "3.11", "3.12", "3.13"])
def test_the_step_limit_holds_on_every_python(version):
    python = find_python(version) or pytest.skip(f"Python {version} is not installed")
    program = (
        "import json, sys\n"
        "from pegboard.kit.calls import LocalWorkspace, Request\n"
        "for code in json.load(sys.stdin):\n"
        "    exec(code, names := {})\n"
        "    print(LocalWorkspace(names).call(Request('f', [()]))[0].problem.kind.value)"
    )
    codes = json.dumps([function(body) for body in RUNAWAYS])
    done = subprocess.run(
        [python, "-c", program],
        input=codes,
        cwd=ROOT / "src",
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.stdout.splitlines() == list(RUNAWAYS.values()), done.stderr
