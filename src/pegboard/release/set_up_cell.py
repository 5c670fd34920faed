"""Writes the released set-up cell, for a student who has nothing but the notebook.

The source's cell is `import pegboard` and `pegboard.start(globals())`. In the release, the import
becomes a short loader and one packed line, and `start` gets the hints and the known mistakes.
"""

from __future__ import annotations

import html
import re
from pathlib import Path
from typing import Any

from ..course.assignment import Assignment
from ..course.cells import Cell, Role, grade_id, is_set_up, role
from ..course.conventions import checked_in
from ..course.games import games, modules_named_in, path_of
from ..course.tags import HINT
from ..marking.habits import changes_an_argument
from ..marking.stand_ins import StandIns
from ..support.errors import PegboardError
from ..syntax.statements import as_python, statements
from .bug_tables import bug_tables
from .mistakes import visible_cases, wrong_results
from .more_examples import further_calls
from .packing import PACKAGE, game_sources, kit_sources, pack, refuse_hidden_names

_IMPORT = re.compile(r"^import +pegboard\b(?! *[.,]| +as\b)", re.MULTILINE)
_START = re.compile(r"^pegboard\.start\(\s*globals\(\)\s*\)", re.MULTILINE)
_HINT = re.compile(r"</summary>(.*?)</details>", re.DOTALL)
# Colab folds a cell that begins like this.
_TITLE = '#@title Set-up: run this cell first. You need not read it. { display-mode: "form" }'


def released_set_up(
    set_up: Cell, cells: list[Cell], source: Assignment, course_root: Path, folder: Path
) -> str:
    """Return the text of the set-up cell, with the kit and the game's released files in it.

    `cells` are those that students get, and `folder` is the one that holds the `source`.
    """
    text = set_up["source"]
    if not (_IMPORT.search(text) and _START.search(text)):
        raise PegboardError(
            "its set-up cell needs the two lines `import pegboard` and `pegboard.start(globals())`"
        )
    code = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")
    refuse_hidden_names(code, "the notebook")
    _refuse_missing_games(code, course_root)
    modules = modules_named_in(code, course_root)
    start = "pegboard.start(globals(), **pegboard.OPTIONS)"
    advice = f"games.{folder.name}.advice"
    if path_of(advice, course_root):
        modules.append(advice)
        start = f"pegboard.start(globals(), advice=pegboard.{advice}, **pegboard.OPTIONS)"

    games(course_root)
    options = _start_options(cells, code, source, folder)
    top_module = f"from .kit import *\n\nOPTIONS = {options!r}\n"
    sources = {PACKAGE: top_module, **kit_sources(), **game_sources(modules, course_root)}

    text = _START.sub(lambda _: start, text)
    text = _IMPORT.sub(lambda _: f"{_loader()}\n\n{pack(sources)}", text, count=1)
    return f"{_TITLE}\n{text}"


def _refuse_missing_games(code: str, course_root: Path) -> None:
    for game in re.findall(r"(?m)^[^#\n]*\bpegboard\.games\.(\w+)", code):
        if not path_of(f"games.{game}", course_root):
            raise PegboardError(
                f"it uses games/{game}, which the course does not have. If that came with Pegboard,"
                " `pegboard init .` brings it back"
            )


def _loader() -> str:
    """Return the text of the function `_load_pegboard`."""
    module = Path(__file__).with_name("loader.py").read_text(encoding="utf-8")
    return module[module.index("def _load_pegboard") :]


def _start_options(
    cells: list[Cell], code: str, source: Assignment, folder: Path
) -> dict[str, Any]:
    """Return the arguments of `pegboard.start` that are worked out from the source notebook."""
    stand_ins = StandIns(source.cells, folder)
    rows, inputs = {}, {}
    for name, cases in visible_cases(source, stand_ins).items():
        calls = further_calls(name, cases, stand_ins.solution)
        rows[name] = [call.as_row() for call in calls]
        if calls and not any(call.transcript for call in calls):  # wrong programs only return
            inputs[name] = [call.arguments for call in calls]
    known_mistakes = wrong_results(stand_ins.solution, inputs)
    options = {
        "hints": hints_in(cells),
        "def_lines": stand_ins.def_lines,
        "checked": checked_in(code),
        "given_names": _given_names(cells),
        "wrong_results": known_mistakes,
        "more_examples": rows,
    }
    if changing := [name for name in stand_ins.def_lines if changes_an_argument(stand_ins, name)]:
        options["changing"] = changing
    if re.search(r"\b(avoids|is_recursive)\b", code):
        options["given_code"] = _given_functions(cells)
    if "pegboard.find_the_bug(" in code:
        options["bug_tables"] = bug_tables(source, stand_ins.solution, known_mistakes)
    return options


def _given_names(cells: list[Cell]) -> list[str]:
    """Return the names that the locked cells set, and the functions of the answer cells."""
    names: set[str] = set()
    for cell in cells:
        if cell["cell_type"] != "code" or is_set_up(cell):
            continue
        for statement in statements(cell["source"]):
            if role(cell) is Role.GIVEN and not statement.is_import:
                names |= statement.binds
            elif role(cell) is Role.ANSWER:
                names |= statement.functions
    return sorted(names)


def _given_functions(cells: list[Cell]) -> list[str]:
    """Return the code of each function in the locked cells and the worked examples."""
    functions = []
    for cell in cells:
        if cell["cell_type"] == "code" and role(cell) in (Role.GIVEN, Role.FREE):
            definitions = [line for line in statements(cell["source"]) if line.functions]
            functions += [as_python(definition.text) for definition in definitions]
    return functions


def hints_in(cells: list[Cell]) -> dict[str, list[str]]:
    """Collect the folded hints of each hint cell, under the name of the answer cell above it."""
    hints: dict[str, list[str]] = {}
    exercise = ""
    for cell in cells:
        if role(cell) is Role.ANSWER:
            exercise = grade_id(cell)
        elif exercise and HINT.fits(cell):
            texts = _HINT.findall(cell["source"])
            hints.setdefault(exercise, []).extend(html.unescape(text.strip()) for text in texts)
    return hints
