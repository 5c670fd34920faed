"""Compares what a function showed with a documented transcript, as words and numbers."""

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
    return _TYPED.findall(transcript)


def words(text: str) -> list[str]:
    """Split text into lower-case words and numbers."""
    return _words(text)[:]


@functools.lru_cache(maxsize=1024)
def _words(text: str) -> list[str]:
    return re.findall(r"\d+|[^\W\d_]+", re.sub(r"(?<=\w)['\u2019](?=\w)", "", text.lower()))


def mentions(text: str, phrase: str) -> bool:
    """Tell whether the program showed these words, in this order."""
    return f" {' '.join(words(phrase))} " in f" {' '.join(words(_TYPED.sub(' ', text)))} "


@functools.lru_cache(maxsize=4096)
def essence(line: str, blanks: bool = False) -> str:
    """Keep what counts in a line: its letters, its numbers and where the player typed."""
    line = _TYPED.sub("«", line.lower())
    if blanks and _BLANKS.match(line):
        line = line.replace("_", "blank")
    line = _MINUS.sub("minus", _SINGULAR.sub(r"\1", line))
    return _IGNORED.sub("", _NUMBER_END.sub("»", line))


def differing_spans(line: str, other: str, exact: bool) -> list[tuple[int, int]]:
    """Find each word, or each character, of `line` that differs from a similar line."""
    pattern = "." if exact else r"«.*?»|(?<!\w)-\d+|\w+(?:'\w+)?"
    ours, theirs = (list(re.finditer(pattern, each)) for each in (line, other))
    texts = ([each[0] if exact else each[0].lower() for each in side] for side in (ours, theirs))
    matcher = difflib.SequenceMatcher(None, next(texts), next(texts), autojunk=False)
    spans: list[tuple[int, int]] = []
    for change, start, end, _, _ in matcher.get_opcodes() if matcher.ratio() >= 0.4 else ():
        for word in ours[start:end] if change != "equal" else ():
            if word[0].startswith("«"):
                continue
            is_adjacent = bool(spans) and spans[-1][1] == word.start()
            spans.append((spans.pop()[0] if is_adjacent else word.start(), word.end()))
    return spans


def exact_difference(expected: str, got: str) -> Difference | None:
    """Return None if every character is the same, but for spaces at the end of a line."""
    wanted, lines = (
        [re.sub(" *(«|$)", r"\1", line) for line in text.rstrip().splitlines()]
        for text in (expected, got)
    )
    for index, pair in enumerate(zip_longest(wanted, lines)):
        if pair[0] != pair[1]:
            want, have = (_EMPTY if line == "" else line or "" for line in pair)
            return Difference(index, lines[:index], want, have, exact=True)
    return None


def first_difference(expected: str, got: str) -> Difference | None:
    """Return None if `got` says what `expected` says, however it is laid out."""
    wanted, word_for_word, essence = _documented(expected)
    said = "".join(map(essence, got.split("\n")))
    if said == word_for_word:
        return None
    lines = [line for line in got.split("\n") if essence(line)]
    at, skipping = 0, False
    for matched, line in enumerate(wanted):
        if line.strip() == ANY_TEXT:
            skipping = True
            continue
        for part in map(essence, wordings(line)):
            found = said.find(part, at) if skipping else at
            if found >= 0 and said.startswith(part, found) and "«" not in said[at:found]:
                break
        else:
            return _difference(wanted, matched, lines, at, essence)
        at, skipping = found + len(part), False
    if at == len(said) or (skipping and "«" not in said[at:]):
        return None
    return _difference(wanted, len(wanted), lines, at, essence)


@functools.lru_cache(maxsize=256)
def _documented(expected: str) -> tuple[list[str], str, Callable[[str], str]]:
    """Return the lines that count, the plainest way to say them all, and how to reduce a line."""
    reduce = functools.partial(essence, blanks=True) if _BLANKS.search(expected) else essence
    lines = [line for line in expected.split("\n") if reduce(line) or line.strip() == ANY_TEXT]
    return lines, "".join(reduce(wordings(line)[0]) for line in lines), reduce


@functools.lru_cache(maxsize=1024)
def wordings(line: str) -> list[str]:
    """Return the forms that a line may take: `{this|that}` stands for either."""
    choice = _EITHER.search(line) if "|" in line else None
    if not choice:
        return [line]
    before, after = line[: choice.start()], line[choice.end() :]
    return [each for word in choice[1].split("|") for each in wordings(before + word + after)]


def _difference(
    wanted: list[str], matched: int, lines: list[str], at: int, essence: Callable[[str], str]
) -> Difference:
    index = 0
    while index < len(lines) and at >= len(essence(lines[index])):
        at -= len(essence(lines[index]))
        index += 1
    if matched and wanted[matched - 1].strip() == ANY_TEXT:
        # The documented line never came. Show the last that did, before the next answer.
        while index + 1 < len(lines) and "«" not in lines[index]:
            index += 1
    elif at and matched:  # the last documented line was only the start of the student's
        matched -= 1
    expected = wordings(wanted[matched])[0] if matched < len(wanted) else ""
    return Difference(matched, lines[:index], expected, lines[index] if index < len(lines) else "")
