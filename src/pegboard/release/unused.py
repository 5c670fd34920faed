"""Leaves out of a set-up cell the parts of the kit that its notebook never reaches."""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Iterator

_FUTURE = "from __future__ import annotations"
_FOR_TYPES = ("typing", "collections.abc")


def without_unused(sources: dict[str, str], notebook_code: str) -> dict[str, str]:
    """Drop each definition in the kit whose name stands nowhere else, and then idle imports.

    Names are compared as bare words, so a doubt keeps a definition. Those of the games all stay,
    since a student's own code may use them.
    """
    trees = {module: ast.parse(source) for module, source in sources.items()}
    dropped: dict[str, list[ast.stmt]] = {module: [] for module in sources}
    uses = Counter(re.findall(r"\w+", notebook_code))
    for module, tree in trees.items():
        uses.update(_words(tree, _FUTURE in sources[module]))
    is_shrinking = True
    while is_shrinking:
        is_shrinking = False
        for module in (each for each in sources if each.startswith("kit")):
            for name, node, body in list(_definitions(trees[module])):
                own = Counter(_words(node, _FUTURE in sources[module]))
                if uses[name] <= own[name] and len(body) > 1:
                    body.remove(node)
                    dropped[module].append(node)
                    uses -= own
                    is_shrinking = True
                    break  # its methods went with it
    return {
        module: _rewritten(source, trees[module], dropped[module], module.startswith("kit"))
        for module, source in sources.items()
    }


def _words(node: ast.AST, skips_annotations: bool) -> Iterator[str]:
    """Yield the names that code uses, also as attributes or as the text given to `getattr`."""
    match node:
        case ast.Name(word) | ast.Attribute(_, word) | ast.Constant(str(word)):
            yield word
        case ast.alias(word, str()):  # it is used under another name
            yield word
    for child in ast.iter_child_nodes(node):
        if not (skips_annotations and child is getattr(node, "annotation", None)):
            yield from _words(child, skips_annotations)


def _definitions(tree: ast.Module) -> Iterator[tuple[str, ast.stmt, list[ast.stmt]]]:
    """Yield each function, class, constant and method, with the list that it stands in."""
    for node in tree.body:
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                yield name, node, tree.body
        # A library may call a method that overrides its own, or one like `_repr_html_`.
        if isinstance(node, ast.ClassDef) and {*map(ast.unparse, node.bases)} <= {"NamedTuple"}:
            for each in node.body:
                if isinstance(each, ast.FunctionDef) and not each.name.endswith("_"):
                    yield each.name, each, node.body


def _rewritten(source: str, tree: ast.Module, dropped: list[ast.stmt], is_kit: bool) -> str:
    used = set(_words(tree, _FUTURE in source))
    edits = dict.fromkeys(dropped, "")
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            if not _has_annotations(tree):
                edits[node] = ""
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            may_go = is_kit or getattr(node, "module", "") in _FOR_TYPES
            kept = [each for each in node.names if (each.asname or each.name).split(".")[0] in used]
            if may_go and kept != node.names:
                node.names = kept
                edits[node] = ast.unparse(node) if kept else ""
    lines: list[str | None] = [*source.split("\n")]
    for node in sorted(edits, key=lambda each: -each.lineno):
        first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
        for index in range(first - 1, node.end_lineno or first):
            lines[index] = None
        lines[first - 1] = edits[node] or None
    return "\n".join(line for line in lines if line is not None)


def _has_annotations(tree: ast.Module) -> bool:
    return any(
        getattr(each, "annotation", None) or getattr(each, "returns", None)
        for each in ast.walk(tree)
    )
