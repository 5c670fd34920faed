"""Leaves out of a set-up cell the parts of the kit that its notebook never reaches."""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Iterator

_NO_EFFECT = ("__future__", "typing", "collections.abc", "pegboard")  # to import from
_BUILT_IN_TYPES = ("object", "str", "int", "float", "bool")
# What only one option of an example leads to, and that option.
ONLY_FOR = {"exact_difference": "exact", "not_raised": "raises"}
ONLY_FOR |= dict.fromkeys(("then", "MethodCalls", "_method_caller"), "then")


def without_unused(sources: dict[str, str], notebook_code: str) -> dict[str, str]:
    """Drop each definition in the kit whose name stands nowhere else, and then idle imports.

    Names are compared as bare words, so a doubt keeps a definition. Those of the games all stay,
    since a student's own code may use them.
    """
    trees = {module: ast.parse(source) for module, source in sources.items()}
    dropped: dict[str, list[ast.stmt]] = {module: [] for module in sources}
    uses = Counter(re.findall(r"\w+", notebook_code))
    for tree in trees.values():
        uses.update(_words(tree))
    games = (source for module, source in sources.items() if not module.startswith("kit"))
    asked = set(re.findall(r"(\w+) *[=(]", " ".join([notebook_code, *games])))
    gone = {name for name, option in ONLY_FOR.items() if option not in asked}
    uses -= Counter({name: uses[name] for name in gone})
    is_shrinking = True
    while is_shrinking:
        is_shrinking = False
        for module in (each for each in sources if each.startswith("kit")):
            for name, node, body in _definitions(trees[module]):
                own = Counter(_words(node))
                if uses[name] <= own[name] and len(body) > 1:
                    body.remove(node)
                    dropped[module].append(node)
                    uses -= own
                    is_shrinking = True
                    break  # the tree has changed
    return {
        module: with_edits(
            source,
            dict.fromkeys(dropped[module], "") | _idle_imports(trees[module], module, gone),
        )
        for module, source in sources.items()
    }


def _words(tree: ast.AST) -> Iterator[str]:
    """Yield the names that code uses, also as attributes or as the text given to `getattr`."""
    for node in ast.walk(tree):
        match node:
            case ast.Name(word) | ast.Attribute(_, word) | ast.Constant(str(word)):
                yield word
            case ast.alias(word, str()):  # it is used under another name
                yield word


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


def _idle_imports(tree: ast.Module, module: str, gone: set[str]) -> dict[ast.stmt, str]:
    """Return what is left of each import that is not wholly used."""
    used, edits = set(_words(tree)) - gone, dict[ast.stmt, str]()
    types = (
        getattr(each, part, None) for each in ast.walk(tree) for part in ("annotation", "returns")
    )
    if any(each and ast.unparse(each) not in _BUILT_IN_TYPES for each in types):
        used.add("annotations")
    for node in tree.body:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            kept = [each for each in node.names if (each.asname or each.name).split(".")[0] in used]
            may_go = module.startswith("kit") or getattr(node, "module", "") in _NO_EFFECT
            if may_go and kept != node.names:
                node.names = kept
                edits[node] = ast.unparse(node) if kept else ""
    return edits


def with_edits(source: str, edits: dict[ast.stmt, str]) -> str:
    """Replace the lines of whole statements. An empty text takes them out."""
    lines = source.split("\n")
    for node in sorted(edits, key=lambda each: -each.lineno):
        first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
        lines[first - 1 : node.end_lineno] = edits[node].splitlines()
    return "\n".join(lines)
