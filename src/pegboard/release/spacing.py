"""Lays a module out with less white space, for the set-up cell. No name or string changes."""

from __future__ import annotations

import io
import keyword
import re
import tokenize
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

_WIDTH = 130
_OPENING, _CLOSING = ("(", "[", "{"), (")", "]", "}")
_SIGN = re.compile(r"[-+*/%|&<>=!:,]+")


class _Word(NamedTuple):
    text: str
    start: tuple[int, int]
    end: tuple[int, int]


def tightened(source: str) -> str:
    """Indent with tabs, put no spaces around signs, and give a statement one line if it fits."""
    lines = []
    for depth, words in _statements(source):
        indent, text = "\t" * depth, _joined(words, " ")
        lines.append(indent + (text if len(text) <= _WIDTH else _joined(words, f"\n{indent}\t")))
    return "\n".join(lines)


def _statements(source: str) -> Iterator[tuple[int, list[_Word]]]:
    """Yield the depth and the words of each logical line."""
    lines, depth, words = source.split("\n"), 0, list[_Word]()
    opened = []  # since Python 3.12 an f-string is many tokens, but it must stay one word
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        kind = tokenize.tok_name[token.type]
        depth += (kind == "INDENT") - (kind == "DEDENT")
        if kind.endswith("STRING_START"):
            opened.append(token.start)
        start = opened.pop() if kind.endswith("STRING_END") else token.start
        if kind == "NEWLINE":
            yield depth, words
            words = []
        elif not opened and kind not in ("INDENT", "DEDENT", "NL", "COMMENT", "ENDMARKER"):
            spanned = lines[start[0] - 1 : token.end[0]]
            spanned[-1] = spanned[-1][: token.end[1]]
            words.append(_Word("\n".join(spanned)[start[1] :], start, token.end))


def _joined(words: list[_Word], line_break: str) -> str:
    text, brackets = "".join(word.text for word in words[:1]), list[str]()
    for before, word in pairwise(words):
        if before.text in _OPENING:
            brackets.append(before.text)
        elif before.text in _CLOSING:
            brackets.pop()
        is_broken = word.start[0] > before.end[0]
        if word.text in _CLOSING:
            gap = ""
        elif is_broken and brackets and line_break != " ":
            gap = line_break
        elif before.text in _OPENING or _is_tight(before.text, word.text):
            gap = ""
        else:
            gap = " " if word.start != before.end else ""
        text += gap + word.text
    return text


def _is_tight(left: str, right: str) -> bool:
    """Tell whether one of two neighbours is a sign. A keyword keeps its space: `return -1`."""
    return not keyword.iskeyword(left) and bool(_SIGN.fullmatch(left) or _SIGN.fullmatch(right))
