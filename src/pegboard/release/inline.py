"""Writes the kit into a set-up cell, for a student who has nothing but the notebook."""

from __future__ import annotations

import ast
import html
import pprint
import re
from collections.abc import Iterable
from importlib.resources import files

from .. import kit
from ..cells import Cell, Role, grade_id, role
from .slips import slips_in

_IMPORT = re.compile(r"^import pegboard *$", re.MULTILINE)
_START = "pegboard.start(globals())"
_HINT = re.compile(r"</summary>(.*?)</details>", re.DOTALL)
_TITLE = '#@title Set-up: run this cell first. You need not read it. { display-mode: "form" }'


def is_set_up(cell: Cell) -> bool:
    return cell["cell_type"] == "code" and _START in cell["source"]


def inlined(set_up: Cell, cells: list[Cell]) -> str:
    """Return the set-up cell's source with the kit in place of its import."""
    code = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")
    mentioned = set(re.findall(r"\bpegboard\.(\w+)", code)) | {"hint"}
    exports = {name: module for name, module in kit.EXPORTS.items() if name in mentioned}
    modules = "".join(
        f"    {name!r}: r'''\n{_read(name)}''',\n" for name in _with_imports(exports.values())
    )
    loader = files(__package__).joinpath("loader.py").read_text(encoding="utf-8")
    loader = loader[loader.index("def _load_pegboard") :]
    load = f"{loader}\n\npegboard = _load_pegboard({_literal(exports)}, {{\n{modules}}})"
    data = {"hints": hints_in(cells), **slips_in(cells)}
    arguments = "".join(f",\n{name}={_literal(value)}" for name, value in data.items())
    source = str(set_up["source"]).replace(_START, f"pegboard.start(globals(){arguments})")
    return f"{_TITLE}\n{_IMPORT.sub(lambda _: load, source, count=1)}"


def hints_in(cells: list[Cell]) -> dict[str, list[str]]:
    """Collect the folded hints of each text cell, under the name of the answer cell above it."""
    hints, exercise = {}, ""
    for cell in cells:
        if role(cell) is Role.ANSWER:
            exercise = grade_id(cell)
        elif exercise and cell["cell_type"] == "markdown" and "<summary>Hint" in cell["source"]:
            hints[exercise] = [
                html.unescape(text.strip()) for text in _HINT.findall(cell["source"])
            ]
    return hints


def _literal(value: object) -> str:
    return pprint.pformat(value, width=100, sort_dicts=False)


def _read(module: str) -> str:
    path = files(kit).joinpath(f"{module.replace('.', '/')}.py")
    return path.read_text(encoding="utf-8")


def _with_imports(modules: Iterable[str]) -> list[str]:
    """Return `modules` and all that they import from the kit, each after what it needs."""
    ordered: list[str] = []

    def visit(module: str) -> None:
        if module in ordered:
            return
        for node in ast.parse(_read(module)).body:
            if isinstance(node, ast.ImportFrom) and node.level:
                for name in [node.module] if node.module else [each.name for each in node.names]:
                    visit(".".join([*module.split(".")[: -node.level], name]))
        ordered.append(module)

    for module in modules:
        visit(module)
    return ordered
