"""The set-up cell is small, and what makes it small changes no behavior."""

import ast
import builtins
import symtable
import sys

import pytest

from pegboard.course.games import game_files
from pegboard.release.compact import compact
from pegboard.release.shared_imports import without_repeated_imports
from pegboard.release.spacing import tightened
from pegboard.release.unused import ONLY_FOR, without_unused
from tests.helpers import ASSIGNMENTS, ROOT, cell, released


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_every_global_name_that_is_left_is_defined(name):
    text = cell(released(name), "set_up")["source"]
    exec(text.rpartition("pegboard.start(")[0], {})
    load = next(each.value for each in ast.parse(text).body if isinstance(each, ast.Assign))
    for module, source in ast.literal_eval(load.args[1]).items():
        known = vars(sys.modules[f"_pegboard.{module}"]) | vars(builtins) | ONLY_FOR
        scopes = [symtable.symtable(source, module, "exec")]
        for scope in scopes:
            scopes += scope.get_children()
            read = (
                each for each in scope.get_symbols() if each.is_global() and each.is_referenced()
            )
            assert [each for each in read if each.get_name() not in known] == [], module


def test_spacing_changes_no_program():
    paths = [*(ROOT / "src/pegboard").rglob("*.py"), *game_files(ROOT).values()]
    sources = [compact(path.read_text("utf-8")) for path in paths if path.suffix == ".py"]
    sources.append("if a:\n  b = f'{c, d}  {e=}' \\\n    'x, y'\n  f = '''\n    g, h'''")
    sources.append(
        "if a:\n  if b: c\nelse:\n  d\nmatch e:\n  case 1: f\ndef g():\n  @h\n  def i(): j"
    )
    for source in sources:
        assert ast.dump(ast.parse(tightened(source))) == ast.dump(ast.parse(source))


def test_a_function_keeps_a_body():
    names = {}
    exec(compact('def idle():\n    """Do nothing."""\n    return None'), names)
    assert names["idle"]() is None


def test_only_what_is_never_reached_is_left_out():
    kit = "import os\nimport re\nA = os.sep\ndef idle():\n    return A\nclass C:\n"
    kit += (
        "    def used(self):\n        return re\n    @property\n    def spare(self):\n        pass"
    )
    game = "def for_students():\n    pass"
    assert without_unused({"kit.a": kit, "games.b": game}, "C().used()") == {
        "kit.a": "import re\nclass C:\n    def used(self):\n        return re",
        "games.b": game,
    }


def test_an_import_stays_where_its_name_has_come_to_mean_something_else():
    sources = {
        "kit.a": "import re\nimport time",
        "kit.b": "from time import time",
        "games.c": "import re\nimport time\nimport os",
        "games.d": "import os",
    }
    assert without_repeated_imports(sources) == sources | {"games.c": "import time\nimport os"}
