"""Writes the kit into a set-up cell, for a student who has nothing but the notebook."""

from __future__ import annotations

import ast
import html
import re
from collections.abc import Iterable
from pathlib import Path

from ..course.assignment import Assignment
from ..course.cells import Cell, Role, grade_id, role
from ..course.games import RELEASED, games, is_released, modules_named_in, path_of
from ..course.tags import HINT
from ..exports import home_of
from ..marking.stand_ins import StandIns
from ..support.errors import PegboardError
from .bug_tables import bug_tables
from .compact import compact
from .mistakes import wrong_results
from .shared_imports import without_repeated_imports
from .spacing import tightened
from .unused import without_unused

_IMPORT = re.compile(r"^import +pegboard\b(?! *[.,]| +as\b)", re.MULTILINE)
_START = re.compile(r"^pegboard\.start\(\s*globals\(\)\s*\)", re.MULTILINE)
_HINT = re.compile(r"</summary>(.*?)</details>", re.DOTALL)
_TITLE = '#@title Set-up: run this cell first. You need not read it. { display-mode: "form" }'
_PACKAGE = Path(__file__).parents[1]


def inlined(set_up: Cell, cells: list[Cell], source: Assignment, root: Path, folder: Path) -> str:
    """Return the set-up cell with the kit and the games' released files in place of its import."""
    if not (_IMPORT.search(set_up["source"]) and _START.search(set_up["source"])):
        raise PegboardError(
            "its set-up cell needs the two lines `import pegboard` and `pegboard.start(globals())`"
        )
    code = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")
    data = {"hints": _literal(hints_in(cells))}
    games(root)
    stand_ins = StandIns(source.cells, folder)
    data["def_lines"] = _literal(stand_ins.def_lines)
    data["checked"] = _literal(re.findall(r"""(?m)^pegboard\.check\(\s*["'](\w+)""", code))
    known = wrong_results(source, stand_ins)
    if "pegboard.find_the_bug(" in code:
        data["bug_tables"] = _literal(bug_tables(source, stand_ins.solution, known))
    data["wrong_results"] = _literal(known)
    if path_of(advice := f"games.{folder.name}.advice", root):
        data["advice"] = f"pegboard.{advice}"
    code += f"\npegboard.hint pegboard.watch {data.get('advice', '')}"
    sources = _with_imports(modules_named_in(code, root), root)
    needed = " ".join([code, *_exports(code, sources).values()])
    sources = without_repeated_imports(without_unused(sources, needed))
    exports = _exports(code, sources)
    modules = "".join(f"{name!r}:{_quoted(tightened(text))},\n" for name, text in sources.items())
    loader = (_PACKAGE / "release/loader.py").read_text(encoding="utf-8")
    loader = tightened(compact(loader))
    load = f"{loader}\n\npegboard = _load_pegboard({_literal(exports)}, {{\n{modules}}})"
    arguments = "".join(f",\n{name}={value}" for name, value in data.items())
    started = _START.sub(lambda _: f"pegboard.start(globals(){arguments})", set_up["source"])
    return f"{_TITLE}\n{_IMPORT.sub(lambda _: load, started, count=1)}"


def _exports(code: str, sources: dict[str, str]) -> dict[str, str]:
    """Return where each public name lives that the notebook or a game's file asks for."""
    used = (name for text in (code, *sources.values()) for name in _public_names(text))
    return {name: ":".join(home) for name in used if (home := home_of(name))}


def hints_in(cells: list[Cell]) -> dict[str, list[str]]:
    """Collect the folded hints of each hint cell, under the name of the answer cell above it."""
    hints, exercise = dict[str, list[str]](), ""
    for cell in cells:
        if role(cell) is Role.ANSWER:
            exercise = grade_id(cell)
        elif exercise and HINT.fits(cell):
            found = (html.unescape(text.strip()) for text in _HINT.findall(cell["source"]))
            hints.setdefault(exercise, []).extend(found)
    return hints


def _literal(value: object) -> str:
    """Write a value as Python, with a line for each entry of a dictionary."""
    if isinstance(value, list):
        return f"[{','.join(map(repr, value))}]"
    if not isinstance(value, dict):
        return repr(value)
    entries = (f"\n{key!r}:{_literal(each)}" for key, each in value.items())
    return f"{{{','.join(entries)}}}"


def _quoted(source: str) -> str:
    """Write a module as a string. In a notebook, it finds the kit under the name `_pegboard`."""
    source = re.sub(r"(?m)^( *)from pegboard import", r"\1from _pegboard import", source)
    source = re.sub(r"(?m)^( *)import pegboard$", r"\1import _pegboard as pegboard", source)
    return f"r'''\n{source}\n'''" if source and "'''" not in source else repr(source)


def _public_names(code: str) -> list[str]:
    imported = re.findall(r"from pegboard import (\([^)]*\)|.*)", code)
    return [*re.findall(r"\bpegboard\.(\w+)", code), *re.findall(r"\w+", " ".join(imported))]


def _path(module: str, root: Path) -> Path | None:
    if module.startswith("games"):
        return path_of(module, root)
    path = _PACKAGE.joinpath(*module.split("."))
    return next((each for each in (path.with_suffix(".py"), path) if each.exists()), None)


def _with_imports(modules: Iterable[str], root: Path) -> dict[str, str]:
    """Return the source of `modules` and of all that they import, each after what it needs."""
    sources: dict[str, str] = {}
    seen = set()

    def visit(module: str, wanted_by: str) -> None:
        if not module or module in seen or not (path := _path(module, root)):
            return
        if not (module.startswith("kit") or (module.startswith("games") and is_released(module))):
            raise PegboardError(
                f"{wanted_by} uses {module}, which students must not get. Of a game, only"
                f" {', '.join(RELEASED)} are released, and hidden cases belong in hidden tests"
            )
        seen.add(module)
        visit(module.rpartition(".")[0], wanted_by)
        source = "" if path.is_dir() else compact(path.read_text(encoding="utf-8-sig"))
        for needed in _imported_by(module, source):
            visit(needed, module)
        sources[module] = source

    for module in modules:
        visit(module, "the notebook")
    return sources


def _imported_by(module: str, source: str) -> list[str]:
    found = [home[0] for name in _public_names(source) if (home := home_of(name))]
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = ".".join([*module.split(".")[: -node.level], *filter(None, [node.module])])
            found += [base, *(f"{base}.{each.name}" for each in node.names)]
    return found
