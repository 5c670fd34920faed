"""Compares what a function showed with a documented transcript, as words and numbers.

In a transcript, «this» was typed by the player. A documented one may also have a line `...`, for
any text, and `{this|that}`, for either word.

`first_difference` reduces each line to its essence, which ignores capitals, spaces and punctuation,
and compares those. `exact_difference` compares every character.
"""

from __future__ import annotations

import difflib
import functools
import re
import textwrap
from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

ANY_TEXT = "..."  # a line of a documented transcript that stands for the student's own words

_EMPTY = "(an empty line)"
_SIMILAR_ENOUGH = 0.4  # in lines that share less, nearly every word would be highlighted
_TYPED = re.compile(r"«(.*?)»")
_EITHER = re.compile(r"\{([^{}|]*\|[^{}]*)\}")
_SINGULAR = re.compile(r"(?<!\d)(1\W*[a-z]+?)((?<=ss)es|(?<!s)s)\b")  # "1 apple", or "1 apples"
_MINUS = re.compile(r"(?:^|(?<=[a-z:,=] )|(?<=[=(\[]))-(?=\d+(?![\d-]))")  # not in "Round - 1"
_NUMBER_END = re.compile(r"(?<=\d)(?!\d)")
_IGNORED = re.compile(r"[^\w«»]|_")
_BLANKS = re.compile(r"^(?!\s*_{2,}\s*$).*_", re.MULTILINE)  # as in "D _ G", but not a rule


class Difference(NamedTuple):
    """Where a transcript first leaves the documented one. '' stands for the end of either."""

    matched: int  # how many documented lines came before
    before: list[str]  # the student's lines up to there
    expected: str
    got: str
    exact: bool = False


def tidy(transcript: str) -> str:
    """Remove a triple-quoted transcript's blank first line, and its indentation."""
    text, _, last = transcript.rpartition("\n")
    if not text.startswith("\n"):
        return transcript.strip("\n")
    if last.strip():
        return textwrap.dedent(transcript).strip("\n")
    # What is indented further than the closing quotes stays so.
    return textwrap.dedent(f"{transcript}.")[:-1].rstrip().strip("\n")


def typed(transcript: str) -> list[str]:
    """Return the answers that were typed in a transcript."""
    return _TYPED.findall(transcript)


def words(text: str) -> list[str]:
    """Split text into lower-case words and numbers."""
    return _words(text).copy()  # the caller may change it


@functools.lru_cache(maxsize=1024)
def _words(text: str) -> list[str]:
    without_apostrophes = re.sub(r"(?<=\w)['\u2019](?=\w)", "", text.lower())
    return re.findall(r"\d+|[^\W\d_]+", without_apostrophes)


def mentions(text: str, phrase: str) -> bool:
    """Tell whether the program showed these words, in this order."""
    wanted = " ".join(words(phrase))
    shown = " ".join(words(_TYPED.sub(" ", text)))
    return f" {wanted} " in f" {shown} "


@functools.lru_cache(maxsize=4096)
def essence(line: str, blanks: bool = False) -> str:
    """Keep what counts in a line: its letters, its numbers and where the player typed.

    With `blanks`, an underscore that stands for a missing letter counts too.
    """
    line = _TYPED.sub("«", line.lower())
    if blanks and _BLANKS.match(line):
        line = line.replace("_", "blank")
    line = _SINGULAR.sub(r"\1", line)
    line = _MINUS.sub("minus", line)
    line = _NUMBER_END.sub("»", line)  # so that "1 2" does not become "12"
    return _IGNORED.sub("", line)


def differing_spans(line: str, other: str, exact: bool) -> list[tuple[int, int]]:
    """Find each word, or each character, of `line` that differs from a similar line."""
    pattern = "." if exact else r"«.*?»|(?<!\w)-\d+|\w+(?:'\w+)?"
    ours = list(re.finditer(pattern, line))
    our_words = [word[0] for word in ours]
    their_words = re.findall(pattern, other)
    if not exact:
        our_words = [word.lower() for word in our_words]
        their_words = [word.lower() for word in their_words]
    matcher = difflib.SequenceMatcher(None, our_words, their_words, autojunk=False)
    if matcher.ratio() < _SIMILAR_ENOUGH:
        return []

    spans: list[tuple[int, int]] = []
    for change, start, end, _, _ in matcher.get_opcodes():
        if change == "equal":
            continue
        for word in ours[start:end]:
            if word[0].startswith("«"):  # the player typed it
                continue
            if spans and spans[-1][1] == word.start():
                spans[-1] = (spans[-1][0], word.end())
            else:
                spans.append(word.span())
    return spans


def exact_difference(expected: str, got: str) -> Difference | None:
    """Return None if every character is the same, but for spaces at the end of a line."""
    lines = _trimmed_lines(got)
    for index, (wanted, shown) in enumerate(zip_longest(_trimmed_lines(expected), lines)):
        if wanted != shown:
            return Difference(index, lines[:index], _visible(wanted), _visible(shown), exact=True)
    return None


def _trimmed_lines(transcript: str) -> list[str]:
    """Split a transcript, and drop the spaces at the end of each line and of each prompt."""
    return [re.sub(" *(«|$)", r"\1", line) for line in transcript.rstrip().splitlines()]


def _visible(line: str | None) -> str:
    """Write a line for a `Difference`, in which '' means that there is no line."""
    if line is None:
        return ""
    return line or _EMPTY


class _Documented(NamedTuple):
    """A documented transcript, ready to be compared."""

    lines: list[str]  # those that count
    reduce: Callable[[str], str]  # gives the essence of a line
    essence: str  # of all the lines, each in its first wording


@functools.lru_cache(maxsize=256)
def _documented(expected: str) -> _Documented:
    reduce = functools.partial(essence, blanks=bool(_BLANKS.search(expected)))
    lines = [line for line in expected.split("\n") if reduce(line) or line.strip() == ANY_TEXT]
    return _Documented(lines, reduce, "".join(reduce(wordings(line)[0]) for line in lines))


def first_difference(expected: str, got: str) -> Difference | None:
    """Return None if `got` says what `expected` says, however it is laid out."""
    documented = _documented(expected)
    # The lines are joined, so that it does not matter where the student breaks them.
    said = "".join(map(documented.reduce, got.split("\n")))
    if said == documented.essence:
        return None
    position = 0  # in `said`
    may_skip = False
    for matched, line in enumerate(documented.lines):
        if line.strip() == ANY_TEXT:
            may_skip = True
            continue
        forms = [documented.reduce(wording) for wording in wordings(line)]
        end = _end_of_match(said, position, forms, may_skip)
        if end is None:
            return _difference(documented, matched, got, position)
        position = end
        may_skip = False
    rest = said[position:]
    if not rest or (may_skip and "«" not in rest):
        return None
    return _difference(documented, len(documented.lines), got, position)


def _end_of_match(said: str, position: int, forms: list[str], may_skip: bool) -> int | None:
    """Return where the first of `forms` ends that comes next in `said`, or None if none does.

    With `may_skip`, any text may stand before it, but no question.
    """
    for form in forms:
        start = said.find(form, position) if may_skip else position
        if start >= 0 and said.startswith(form, start) and "«" not in said[position:start]:
            return start + len(form)
    return None


@functools.lru_cache(maxsize=1024)
def wordings(line: str) -> list[str]:
    """Return the forms that a line may take: `{this|that}` stands for either."""
    choice = _EITHER.search(line)
    if not choice:
        return [line]
    forms = []
    for word in choice[1].split("|"):
        forms += wordings(line[: choice.start()] + word + line[choice.end() :])
    return forms


def _difference(documented: _Documented, matched: int, got: str, position: int) -> Difference:
    """Return the expected and the shown line at which two transcripts part.

    `matched` counts the documented lines before that, and `position` the characters of essence.
    """
    wanted, reduce = documented.lines, documented.reduce
    lines = [line for line in got.split("\n") if reduce(line)]
    index = 0
    while index < len(lines) and position >= len(reduce(lines[index])):
        position -= len(reduce(lines[index]))
        index += 1
    if matched and wanted[matched - 1].strip() == ANY_TEXT:
        # The documented line never came. Show the last that did, before the next answer.
        while index + 1 < len(lines) and "«" not in lines[index]:
            index += 1
    elif position and matched:  # the last documented line was only the start of the student's
        matched -= 1
    expected = wordings(wanted[matched])[0] if matched < len(wanted) else ""
    shown = lines[index] if index < len(lines) else ""
    return Difference(matched, lines[:index], expected, shown)
