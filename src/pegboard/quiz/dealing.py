"""Chooses each student's three questions from their draft, so that copying does not pay."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import product

from .drafts import Draft
from .paper import Question, Quiz

_NEIGHBOURS = 2  # on each side, in the order of the pages


class Dealer:
    """Remembers which calls have been dealt to whom."""

    def __init__(self, students: Sequence[str], earlier: Mapping[str, Quiz]) -> None:
        """`students` are in the order of the pages. Those in `earlier` keep their quiz."""
        self._students = list(students)
        self._calls_of: dict[str, list[str]] = defaultdict(list)
        self._times_dealt: Counter[str] = Counter()
        self._times_dealt_for_code: Counter[tuple[str, str]] = Counter()
        self._pages: set[frozenset[str]] = set()
        for student, quiz in earlier.items():
            self._remember(student, quiz)

    def deal(self, student: str, draft: Draft, work_hash: str) -> Quiz:
        """Return a student's quiz, with the best questions of those that few others have."""
        place = self._students.index(student)
        nearby = set()
        for neighbour in self._students[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS + 1]:
            nearby.update(self._calls_of[neighbour])
        situation_of: dict[int, str] = {}  # worked out once, since `cost` runs hundreds of times
        for options in draft.options:
            situation_of |= {id(question): question.situation for question in options}

        def cost(questions: tuple[Question, ...]) -> tuple[int, ...]:
            """Return what speaks against these three, the weightiest first."""
            calls = [situation_of[id(question)] for question in questions]
            return (
                len(calls) - len(set(calls)),
                frozenset(calls) in self._pages,
                len(nearby.intersection(calls)),
                sum(self._times_dealt_for_code[draft.traced, call] for call in calls),
                questions[2].changed_result in (questions[0].answer, questions[1].answer),
                sum(self._times_dealt[call] for call in calls),
            )

        questions = min(product(*draft.options), key=cost)
        quiz = Quiz(draft.traced, draft.changed, draft.unchanged, questions, work_hash)
        self._remember(student, quiz)
        return quiz

    def _remember(self, student: str, quiz: Quiz) -> None:
        calls = [question.situation for question in quiz.questions]
        self._calls_of[student] = calls
        self._times_dealt.update(calls)
        self._times_dealt_for_code.update((quiz.traced, call) for call in calls)
        self._pages.add(frozenset(calls))


def with_the_same_questions(quizzes: Mapping[str, Quiz]) -> list[list[str]]:
    """Return each set of students who have the same three questions, for want of others."""
    students_with = defaultdict(list)
    for student, quiz in quizzes.items():
        students_with[tuple(question.situation for question in quiz.questions)].append(student)
    return [students for students in students_with.values() if len(students) > 1]
