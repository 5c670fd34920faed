"""Rewrites the names in a source notebook of release 0.1.0, which had the games in the package.

`pegboard init --update` calls `upgrade_notebook`. Commands that would run the notebook's tests call
`refuse_old_names` first. The names themselves are in the packaged course, since they are games'.
"""

from __future__ import annotations

import json
import re
import tomllib
from functools import cache
from pathlib import Path

from ..support.errors import PegboardError
from ..support.files import write_whole
from .assignment import Assignment
from .games import packaged_course

# With the bracket that opens a call, if one follows.
_NAME = re.compile(r"\bpegboard\.(?P<name>(?:marking\.\w+\.)?\w+)(?P<bracket>\(?)")


@cache
def _replacements() -> dict[str, str]:
    table = packaged_course() / "games" / "names-of-0.1.0.toml"
    return tomllib.loads(table.read_text(encoding="utf-8"))


def with_new_names(code: str) -> str:
    """Return a cell's code with today's expression in place of each old name."""

    def replace(match: re.Match[str]) -> str:
        expression = _expression_for(match["name"], match["bracket"])
        if expression is None:
            return match[0]
        line = code[: match.start()].rpartition("\n")[2]
        indentation = line.removesuffix(line.lstrip())
        return expression.replace("\n", f"\n{indentation}")

    return _NAME.sub(replace, code)


def _expression_for(name: str, bracket: str) -> str | None:
    """Return what replaces an old name and its bracket, or None if the name is not an old one."""
    table = _replacements()
    if name + bracket in table:
        return table[name + bracket]
    if name in table:
        return table[name] + bracket
    module, _, attribute = name.rpartition(".")
    if module in table:
        return f"{table[module]}.{attribute}{bracket}"
    return None


def has_old_names(assignment: Assignment) -> bool:
    for cell in assignment.cells:
        if cell["cell_type"] == "code" and with_new_names(cell["source"]) != cell["source"]:
            return True
    return False


def refuse_old_names(assignment: Assignment) -> None:
    """Raise an error that names the upgrade step, if the notebook still needs it."""
    if has_old_names(assignment):
        raise PegboardError(
            f"{assignment.name} was written for Pegboard 0.1.0. Run `pegboard init . --update` in"
            " the course, which keeps your edits, and try again."
        )


def upgrade_notebook(path: Path) -> bool:
    """Rewrite the old names in a notebook's code, and nothing else. Tell whether it had any."""
    try:
        assignment = Assignment.read(path)
    except PegboardError:
        return False  # every command that needs this notebook says that it is damaged
    if not has_old_names(assignment):
        return False
    for cell in assignment.cells:
        if cell["cell_type"] == "code":
            cell["source"] = with_new_names(cell["source"])
        cell["source"] = cell["source"].splitlines(keepends=True)  # as Jupyter stores it
    text = json.dumps(assignment.notebook, indent=1, ensure_ascii=False)
    write_whole(path, f"{text}\n".encode())
    return True
