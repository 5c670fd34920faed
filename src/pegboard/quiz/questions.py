"""Turns traces into questions, and leaves out those that are trivial or too much for paper.

Each function returns the questions of one kind that are worth asking, the best first.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from ..support.harmless import harmless
from .listings import Listing
from .paper import Call, Kind, Question
from .sandboxed import Trace

FEWEST_STEPS, MOST_STEPS = 8, 40
_MOST_VALUES = 6
_LONGEST_RESULT, _LONGEST_VALUES = 60, 110  # characters
_LONGEST_SITUATION = 250  # a call, with all that the page says about it
_WORD = re.compile(r"-?[\w.]+")
_NOT_FOR_PAPER = re.compile(r" at 0x|\.\d{4}")  # an object's address, or many decimals

Traces = Mapping[Call, Trace]


def traceable(traces: Traces) -> dict[Call, Trace]:
    """Keep the calls that a person can follow in a few minutes, and not at a glance."""
    kept = {}
    for call, trace in traces.items():
        situation = call.text + "".join(f"{name} {text}. " for name, text in _given(trace))
        is_short = len(situation.encode()) <= _LONGEST_SITUATION
        is_writable = _is_writable(trace.result, _LONGEST_RESULT)
        has_enough_steps = FEWEST_STEPS <= len(trace.lines) <= MOST_STEPS
        if has_enough_steps and is_short and is_writable and not _NOT_FOR_PAPER.search(situation):
            kept[call] = trace
    return kept


def result_questions(traces: Traces) -> list[Question]:
    """Ask what a call returns. Best are calls that reach most lines, by the rarest branches."""
    calls_through: Counter[tuple[int, int]] = Counter()
    for trace in traces.values():
        calls_through.update(set(pairwise(trace.lines)))
    if len({trace.result for trace in traces.values()}) < 2:
        return []  # one answer fits every call

    def hardness(question: Question) -> tuple[int, float]:
        branches = set(pairwise(question.lines_run))
        rarity = sum(1 / calls_through[branch] for branch in branches)
        return len(set(question.lines_run)), rarity

    questions = []
    for call, trace in traces.items():
        question = _question(Kind.RESULT, call, trace, trace.result)
        if trace.result != "None" and not _can_be_copied(trace.result, question):
            questions.append(question)
    return sorted(questions, key=hardness, reverse=True)


def step_questions(listing: Listing, traces: Traces) -> list[Question]:
    """Ask which values a variable takes, or how often a line runs."""
    questions_about = defaultdict(list)
    countable_lines = listing.countable_lines
    for call, trace in traces.items():
        for line, variable in listing.watched:
            values = trace.values.get(line, [])
            if 0 < len(values) <= _MOST_VALUES and line not in trace.raised_at:
                question = _question(Kind.VALUES, call, trace, ", then ".join(values))
                questions_about[line, variable].append(
                    replace(question, line=line, variable=variable)
                )
        for line in countable_lines:
            if trace.lines.count(line) > 1 and line not in trace.raised_at:
                question = _question(Kind.COUNT, call, trace, str(trace.lines.count(line)))
                questions_about[line, ""].append(replace(question, line=line))

    worth_asking = []
    for questions in questions_about.values():
        if len({question.answer for question in questions}) > 1:  # it depends on the call
            worth_asking += [question for question in questions if _takes_tracing(question)]
    return sorted(worth_asking, key=_interest, reverse=True)


def change_questions(
    line: int, own: Traces, changed: Traces, expected: Mapping[Call, str]
) -> list[Question]:
    """Ask for a changed line, given a call whose result it spoils.

    Best are the calls that the student's own code gets right. The page shows the changed result,
    which is therefore never the solution's.
    """
    questions = []
    for call, trace in changed.items():
        is_spoilt = trace.result not in (own[call].result, expected.get(call))
        if is_spoilt and _is_comparable(own[call], trace):
            question = _question(Kind.CHANGE, call, trace, str(line))
            questions.append(
                replace(question, changed_result=trace.result, own_result=own[call].result)
            )
    right = [
        question for question in questions if question.own_result == expected.get(question.call)
    ]
    return right or questions


def _is_comparable(own: Trace, changed: Trace) -> bool:
    """Tell whether all that the page says of a changed call also settles the unchanged result."""
    for name, results in own.returned.items():
        if changed.returned.get(name, [])[: len(results)] != results:
            return False
    return own.is_printed == changed.is_printed


def has_the_same_answer(question: Question, trace: Trace | None) -> bool:
    """Tell whether a question reads the same, and has the same answer, for another trace."""
    if trace is None or _given(trace) != question.given:
        return False
    if question.kind is Kind.RESULT:
        return (trace.result, trace.is_printed) == (question.answer, question.is_printed)
    if question.kind is Kind.COUNT:
        return str(trace.lines.count(question.line)) == question.answer
    return ", then ".join(trace.values.get(question.line, [])) == question.answer


def _question(kind: Kind, call: Call, trace: Trace, answer: str) -> Question:
    return Question(kind, call, answer, trace.lines, _given(trace), trace.is_printed)


def _given(trace: Trace) -> tuple[tuple[str, str], ...]:
    """Return what a student must be told to trace a call: each name, and what it is or returns."""
    given = [(name, f"is {' '.join(text.split())}") for name, text in trace.objects]
    for name, results in trace.returned.items():
        given.append((f"{name}()", f"returns {', then '.join(results)}"))
    return tuple(given)


def _is_writable(text: str, longest: int) -> bool:
    is_plain = text == harmless(text) and not _NOT_FOR_PAPER.search(text)
    return is_plain and len(text.encode()) <= longest


def _words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text.casefold()) if word != "then"]


def _can_be_copied(answer: str, question: Question) -> bool:
    """Tell whether an answer stands in its question: as words in a row, or as part of a string."""
    arguments = question.call.text.partition("(")[2]
    on_the_page = _words(" ".join([arguments, *(text for _, text in question.given)]))
    words = _words(answer)
    if not words or f" {' '.join(words)} " in f" {' '.join(on_the_page)} ":
        return True
    if _is_read_off_the_helpers(words, question):
        return True
    return "'" in answer and any("".join(words) in word for word in on_the_page)


def _is_read_off_the_helpers(words: list[str], question: Question) -> bool:
    """Tell whether an answer only counts what a helper returns, or repeats some of it in order."""
    for name, text in question.given:
        if not name.endswith("()"):
            continue
        if ", then " in text and words == [str(text.count(", then ") + 1)]:
            return True
        still_to_come = iter(_words(text))
        if all(word in still_to_come for word in words):  # each `in` goes on from the last
            return True
    return False


def _takes_tracing(question: Question) -> bool:
    """Tell whether an answer can be neither copied from the call nor counted off it."""
    if _can_be_copied(question.answer, question):
        return False
    if question.kind is Kind.COUNT:
        lists = re.findall(r"[\[(]([^\[\]()]*)[\])]", question.call.text.partition("(")[2])
        lengths = [text.count(",") + 1 for text in lists]
        lengths += [len(text) for text in re.findall("'(.*?)'", question.call.text)]
        return int(question.answer) not in lengths
    if question.answer == "None":
        return False
    last_value = question.answer.rpartition(", then ")[2]
    return _is_writable(question.answer, _LONGEST_VALUES) and not _can_be_copied(
        last_value, question
    )


def _interest(question: Question) -> int:
    """Rank a question. Several values that go their own way say most, and a single one least."""
    if question.kind is Kind.COUNT:
        return 2
    values = question.answer.split(", then ")
    if len(set(values)) == 1:
        return 0
    is_only_counting = values == [str(number + 1) for number in range(len(values))]
    return 1 if is_only_counting else min(len(set(values)), 3) + 1
