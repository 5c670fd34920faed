"""Drops the imports that the loader makes needless, since it hands the kit's names on."""

from __future__ import annotations

import ast

from ..exports import home_of
from ..syntax.names import names_bound
from .unused import with_edits


def without_repeated_imports(sources: dict[str, str]) -> dict[str, str]:
    """Follow the loader: a module starts with the public names of the kit's modules before it."""
    handed_on: dict[str, str] = {}  # what each name stands for, as a dotted path
    result = {}
    for module, source in sources.items():
        names, edits = dict(handed_on), dict[ast.stmt, str]()
        for node in ast.parse(source).body:
            if not isinstance(node, (ast.Import, ast.ImportFrom)):
                names |= {name: f"{module}.{name}" for name in set().union(*names_bound([node]))}
                continue
            needed = []
            for alias in node.names:
                name, meaning = alias.asname or alias.name, _meaning(module, node, alias.name)
                if names.get(name) != meaning or meaning.startswith("__future__"):
                    needed.append(alias)
                names[name] = meaning
            if needed != node.names:
                node.names = needed
                edits[node] = ast.unparse(node) if needed else ""
        result[module] = with_edits(source, edits)
        if module.startswith("kit"):
            handed_on = {name: meaning for name, meaning in names.items() if name[0] != "_"}
    return result


def _meaning(module: str, node: ast.Import | ast.ImportFrom, name: str) -> str:
    if isinstance(node, ast.Import):
        return name
    if node.module == "pegboard" and (home := home_of(name)):
        return ".".join(home)
    package = module.split(".")[: -node.level] if node.level else []
    return ".".join(filter(None, (*package, node.module, name)))
