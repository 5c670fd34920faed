"""Lays a module out with less white space, for the set-up cell. No name or value changes."""

from __future__ import annotations

import io
import keyword
import re
import tokenize
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

_WIDTH = 150
_OPENING, _CLOSING = ("(", "[", "{"), (")", "]", "}")
_COMPOUND = re.compile(
    r"(if|elif|else|except|finally|for|while|with|def|class|try|async|match|case)\b|@"
)
_SIGN = re.compile(r"[-+*/%|&<>=!:,]+")


class _Word(NamedTuple):
    text: str
    start: tuple[int, int]
    end: tuple[int, int]


def tightened(source: str) -> str:
    """Indent with tabs, put no spaces around signs, and join what fits on one line."""
    found = [(depth, _wrapped(words, depth)) for depth, words in _statements(source)]
    depths, lines = [0, *(depth for depth, _ in found), 0], list[str]()
    for index, (depth, text) in enumerate(found):
        is_whole_block = depths[index] < depth > depths[index + 2]
        if is_whole_block and len(lines[-1] + text) <= _WIDTH and not _COMPOUND.match(text):
            lines[-1] += text
        else:
            lines.append("\t" * depth + text)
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


def _wrapped(words: list[_Word], depth: int) -> str:
    """Write one statement. It is broken only where it was before, once a line is full."""
    lines = [""]
    for piece in _pieces(words):
        if lines[-1] and len(lines[-1] + piece) > _WIDTH:
            lines.append(piece.lstrip(" "))
        else:
            lines[-1] += piece
    return ("\n" + "\t" * (depth + 1)).join(lines)


def _pieces(words: list[_Word]) -> list[str]:
    """Join the words, and cut them where a line ended inside brackets."""
    pieces, brackets = [words[0].text], 0
    for before, word in pairwise(words):
        brackets += (before.text in _OPENING) - (before.text in _CLOSING)
        is_tight = before.text in _OPENING or _is_tight(before.text, word.text)
        gap = "" if is_tight or word.start == before.end else " "
        if word.text in _CLOSING:
            pieces[-1] += word.text
        elif brackets and word.start[0] > before.end[0]:
            pieces.append(gap + word.text)
        else:
            pieces[-1] += gap + word.text
    return pieces


def _is_tight(left: str, right: str) -> bool:
    """Tell whether one of two neighbours is a sign. A keyword keeps its space: `return -1`."""
    return not keyword.iskeyword(left) and bool(_SIGN.fullmatch(left) or _SIGN.fullmatch(right))
