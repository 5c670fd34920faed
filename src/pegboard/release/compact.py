"""Shortens a module for the set-up cell. What is left is still readable source."""

from __future__ import annotations

import ast
import io
import re
import tokenize
from functools import lru_cache

_Span = tuple[int, int, int, int]  # a line and a column, twice
_PLAIN_CSS = re.compile(r"""\s*\.[^'"\\]*;\s*}\s*""")  # rules for classes, with no quoted text


@lru_cache(maxsize=256)
def compact(source: str) -> str:
    """Take out docstrings, comments, types, blank lines, spaces in CSS and a last `return None`."""
    lines = source.split("\n")
    tree = ast.parse(source)
    edits = dict.fromkeys(_comments(source), "") | _variable_types(tree, lines) | _css(tree, lines)
    for node in ast.walk(tree):
        if isinstance(node, (ast.Module, ast.ClassDef, ast.FunctionDef)) and ast.get_docstring(
            node
        ):
            edits[_span(node.body[0], lines)] = "pass" if len(node.body) == 1 else ""
        match node:
            case ast.FunctionDef(body=[*before, ast.Return(ast.Constant(None)) as implied]):
                if any(_span(each, lines) not in edits for each in before):  # or no body is left
                    edits[_span(implied, lines)] = ""
        if isinstance(node, ast.arg) and node.annotation:
            edits[_span(node, lines)] = node.arg
        if isinstance(node, ast.FunctionDef) and node.returns:
            first, column, last, end = _span(node.returns, lines)
            if lines[first - 1][:column].endswith(" -> "):
                edits[first, column - 4, last, end] = ""
    inside = [(span[:2], span[2:]) for span in edits]
    for span in sorted(edits, reverse=True):
        first, column, last, end = span
        if not any(start < (first, column) < stop for start, stop in inside):
            lines[first - 1 : last] = [
                lines[first - 1][:column] + edits[span] + lines[last - 1][end:]
            ]
    return _without_blank_lines("\n".join(lines))


def _variable_types(tree: ast.Module, lines: list[str]) -> dict[_Span, str]:
    """Drop the annotation of a variable. A field needs one, and gets a built-in name."""
    fields = [
        each for node in ast.walk(tree) if isinstance(node, ast.ClassDef) for each in node.body
    ]
    edits = {}
    for node in (each for each in ast.walk(tree) if isinstance(each, ast.AnnAssign)):
        span, text = _span(node.annotation, lines), ast.unparse(node.annotation)
        if node.value and node not in fields:
            edits[(*_span(node.target, lines)[2:], *span[2:])] = ""
        elif not re.search("ClassVar|InitVar|KW_ONLY|^(str|int|float|bool)$", text):
            edits[span] = "object"
    return edits


def _css(tree: ast.Module, lines: list[str]) -> dict[_Span, str]:
    edits = {}
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name("STYLE" | "style")], ast.Constant(str(css))):
                if _PLAIN_CSS.fullmatch(css):
                    tight = re.sub(r"\s*([{;,])\s*|;?\s*(})|(:) ", r"\1\2\3", css)
                    edits[_span(node.value, lines)] = '"""{}"""'.format(tight.replace(";}", "}"))
    return edits


def _span(node: ast.stmt | ast.expr | ast.arg, lines: list[str]) -> _Span:
    def characters(line: int, byte: int) -> int:
        return len(lines[line - 1].encode()[:byte].decode())

    last, end = node.end_lineno or node.lineno, node.end_col_offset or 0
    return node.lineno, characters(node.lineno, node.col_offset), last, characters(last, end)


def _tokens(source: str) -> list[tokenize.TokenInfo]:
    return list(tokenize.generate_tokens(io.StringIO(source).readline))


def _comments(source: str) -> list[_Span]:
    return [(*each.start, *each.end) for each in _tokens(source) if each.type == tokenize.COMMENT]


def _without_blank_lines(source: str) -> str:
    """Leave the lines inside a string as they are."""
    breaks = {
        each.start[0] for each in _tokens(source) if each.type in (tokenize.NL, tokenize.NEWLINE)
    }
    lines = enumerate(source.split("\n"), start=1)
    kept = (re.sub(" *$", "", line) if number in breaks else f"{line}\0" for number, line in lines)
    return "\n".join(line.removesuffix("\0") for line in kept if line)
