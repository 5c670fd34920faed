"""The edits that may let Python read a cell with a syntax error."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .code import Edit
from .kinds import Kind

# A pattern within one line, and what the student may have meant. Each match is tried by itself.
_MISTYPED = (
    (r"(?<![=!<>+\-*/%])=(?!=)", "=="),
    (r"=<", "<="),
    (r"=>", ">="),
    (r"=!|<>", "!="),
    (r"&&", " and "),
    (r"\|\|", " or "),
    (r"!(?!=)", "not "),
    (r"\+\+", " += 1"),
    (r"\belse +if\b|\belseif\b", "elif"),
    (r"\belse\b(?= +\w)", "elif"),
    (r"\belif(?= *:)", "else"),
    (r"\bIf\b", "if"),
    (r"\bElse\b", "else"),
    (r"\bFor\b", "for"),
    (r"\bWhile\b", "while"),
    (r"\bReturn\b", "return"),
    (r"\bbreak\b", "return"),
    (r"[)\]:;]", ""),  # one too many
    (r"\)", "]"),
    (r"\]", ")"),
    (r"(?<=[\w'\")\]]) +(?=[\w'\"])", ", "),
    (r"(?<=[\w'\")\]]) +(?=[\w'\"])", " + "),
    (r"(?<=[\w'\")\]]) *(?=[:,)]|$)", ")"),
    (r"(?<=[\w'\")\]]) *(?=[:,)]|$)", "]"),
    (r"(?=[:,)\]]|$)", '"'),
    (r"(?=[:,)\]]|$)", "'"),
    (r"(?<=\S) *(?=#|$)", ":"),
    (r"(?<=\w)'(?=\w)", "\\'"),
    (r"(?<=\()'(.*)'(?=\))", '"\\1"'),  # the same kind of quotation mark inside a string
    (r'(?<=\()"(.*)"(?=\))', "'\\1'"),
)


def syntax_edits(source: str, error: SyntaxError) -> Iterator[Edit]:
    """Yield edits of the line that Python complains of, and of the line of code above it."""
    lines = source.split("\n")
    number = min(error.lineno or 1, len(lines))
    above = [earlier for earlier in range(1, number) if lines[earlier - 1].strip()]
    widths = sorted({len(line) - len(line.lstrip()) for line in lines})

    for candidate in (number, *above[-1:]):
        line = lines[candidate - 1]
        before, after = lines[: candidate - 1], lines[candidate:]
        for pattern, meant in _MISTYPED:
            for match in re.finditer(pattern, line):
                new = line[: match.start()] + match.expand(meant) + line[match.end() :]
                yield Edit(Kind.SYNTAX, candidate, "\n".join([*before, new, *after]))
        for width in (*widths, widths[-1] + 4):
            new = " " * width + line.lstrip()
            yield Edit(Kind.INDENTATION, candidate, "\n".join([*before, new, *after]))
