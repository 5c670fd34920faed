"""The record of one graded submission: what the student wrote, and what the tests made of it.

Grading makes one `Record` for each upload, and stores it in the gradebook as JSON. The graded
notebook, the feedback, the reports and the exports are all drawn from it. Courses keep these
records, so a new field needs a default, and no field may change its meaning.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from ..kit.display import Card, Figure
from ..kit.failures import Contrast, Failure, Mistake, Status
from .notes import Note

FAILED_CHECK = "CheckFailed"  # the exception with which the kit fails a cell
_LONGEST_ERROR = 1000  # characters


@dataclass(frozen=True)
class KnownMistake:
    """A mistake that was recognized. The class report counts students by its id."""

    id: str
    sentence: str
    idea: str  # what all the sentences with this id have in common

    @classmethod
    def of(cls, sentence: str) -> KnownMistake:
        mistake = Mistake(sentence)
        return cls(mistake.id, str(mistake), mistake.idea)


@dataclass
class Message:
    """One card that a test showed, such as a failed check."""

    status: Status
    headline: str
    body: str = ""
    contrasts: list[Contrast] = field(default_factory=list)
    mistakes: list[KnownMistake] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)  # each crash in one line, for the notes

    @classmethod
    def of(cls, card: Card) -> Message:
        message = cls(card.status, card.headline, card.body)
        for failure in card.failures:
            contrast = failure.contrast
            if contrast and contrast.text in failure.text and contrast not in message.contrasts:
                message.contrasts.append(contrast)
            if failure.mistake and KnownMistake.of(failure.mistake) not in message.mistakes:
                message.mistakes.append(KnownMistake.of(failure.mistake))
            if failure.error and failure.error not in message.errors:
                message.errors.append(failure.error)
        return message

    def as_card(self) -> Card:
        """Return a card that looks as the original did."""
        failures = [Failure("", contrast=contrast) for contrast in self.contrasts]
        failures += [Failure("", mistake.sentence) for mistake in self.mistakes]
        return Card(self.status, self.headline, self.body, failures)


@dataclass(frozen=True)
class CellError:
    """The exception that ended a test cell."""

    name: str
    text: str = ""
    line: str = ""  # the statement that failed, from our own copy of the test

    def __str__(self) -> str:
        """Return it as a student reads it."""
        if self.name == "NotImplementedError":
            return "Not attempted yet."
        if not self.details:
            return f"A test failed with {self.name}"
        separator = ": " if self.text else "\n"
        return f"A test failed with {self.name}{separator}{self.details}"

    @property
    def details(self) -> str:
        """The exception's own text, and the statement that failed."""
        lines = [self.text[:_LONGEST_ERROR]]
        if self.line:
            lines.append(f"At: {self.line[:_LONGEST_ERROR]}")
        return "\n".join(lines).strip()

    @property
    def is_a_failed_check(self) -> bool:
        """Tell whether it only fails the cell, after a card has said why."""
        return self.name == FAILED_CHECK


@dataclass(frozen=True)
class Display:
    """Something that a cell displayed: a plot, or the text form of a value such as a table."""

    text: str = ""
    picture: str = ""  # its name in pictures.py
    is_for_markers: bool = False  # it comes from a process that had seen a hidden test


@dataclass(frozen=True)
class FaultyLine:
    """A line of an answer that had to be edited to make its tests pass."""

    answer: str  # nbgrader's id of the cell, without its notebook's prefix
    number: int  # from 1
    text: str
    kind: str  # the name of a member of kit.search.kinds.Kind
    title: str  # what the class report calls that kind
    question: str

    def __str__(self) -> str:
        return f"Line {self.number}: {self.question}"


@dataclass
class CellRun:
    """What happened when one cell ran."""

    score: float | None = None  # None unless it is a test cell with points
    printed: str = ""
    displays: list[Display] = field(default_factory=list)
    has_stderr: bool = False
    messages: list[Message] = field(default_factory=list)
    error: CellError | None = None
    value: str | None = None  # of its last expression. nbgrader reads partial credit from it
    reviews: list[str] = field(default_factory=list)  # why a test asks a person to look
    doubts: list[Note] = field(default_factory=list)  # why the grader may have cost points
    faulty_lines: list[FaultyLine] = field(default_factory=list)
    remark: str = ""  # on those lines, and on any points that were given because the fault is small
    figures: list[Figure] = field(default_factory=list)

    def add(self, card: Card) -> None:
        """Keep a card that the cell has shown."""
        self.messages.append(Message.of(card))
        self.figures += card.figures
        if card.review:
            self.reviews.append(card.review)

    @property
    def reason(self) -> str:
        """All that the cell has to say about its score, as plain text."""
        cards = [message.as_card().as_text() for message in self.messages]
        return "\n".join([*cards, *self.reasons_without_a_card])

    @property
    def reasons_without_a_card(self) -> list[str]:
        """What nbgrader counts as a failure in any test cell, in words."""
        reasons = []
        if self.has_stderr:
            reasons.append("The test wrote to standard error, which nbgrader counts as a failure.")
        if self.error and not self.error.is_a_failed_check:
            reasons.append(str(self.error))
        return reasons

    @property
    def advice(self) -> str:
        """Where the fault is, and what that has meant for the score, as plain text."""
        lines = []
        for faulty in self.faulty_lines:
            lines += [str(faulty), f"    {faulty.text.strip()}"]
        return "\n".join([*lines, self.remark]).strip()


class CellKind(StrEnum):
    """Who wrote a cell of a graded notebook."""

    OURS = "ours"  # the assignment's own text, tests and given code
    ANSWER = "answer"
    OWN = "own"  # a cell that the student added
    COPY = "copy"  # code that the repair copied to where it is needed
    SCRATCH = "scratch"  # under Scratch Work, and not run


@dataclass
class GradedCell:
    """One cell of the graded notebook."""

    id: str
    kind: CellKind
    name: str = ""  # nbgrader's id, which only the cells that it keeps track of have
    prefix: str = ""  # which notebook it is in, if there are several. Its `name` begins with this
    is_code: bool = True
    text: str = ""  # empty for our own cells, whose text is in `source/`
    tags: list[str] = field(default_factory=list)
    run: CellRun | None = None  # None if it did not run


@dataclass
class Origin:
    """Where an upload came from, if that is an LMS."""

    lms: str = ""
    name: str = ""  # the student's or the team's name there
    filename: str = ""  # what the LMS called the file


@dataclass
class HandInTime:
    """When an upload says that it was handed in."""

    as_written: str
    utc: str | None  # as nbgrader stores a time, or None if it is unclear
    is_from_lms: bool = False  # from a file's name, which gives no time zone


@dataclass
class Basis:
    """Hashes of all that a mark was computed from. When one changes, the mark is out of date."""

    tests: str = ""
    upload: str = ""
    seed: int = 0
    environment: str | None = None  # Python and its libraries. Only kept where there is a doubt


@dataclass
class Record:
    """One student's upload for one assignment, as grading found it."""

    version: int = 3
    basis: Basis = field(default_factory=Basis)
    origin: Origin = field(default_factory=Origin)
    is_chosen: bool = False  # by the instructor, with --student
    is_taken_back: bool = False  # by the instructor, who deleted the student's folders
    time: HandInTime | None = None
    time_is_unread: bool = False  # the LMS gave a date that could not be read
    notes: list[Note] = field(default_factory=list)  # from choosing and repairing the upload
    unreadable: Note | None = None  # if there is this cause, all below stays empty

    cells: list[GradedCell] = field(default_factory=list)
    modules: dict[str, str] = field(default_factory=dict)  # the student's own .py files
    # By nbgrader's id. None stands for a cell that a person marks.
    scores: dict[str, float | None] = field(default_factory=dict)
    blank_answers: list[str] = field(default_factory=list)

    # What a person's marks and comments were given for, and which of them have lost their ground.
    work_hash: str | None = None  # of all that the student wrote
    answer_hashes: dict[str, str] = field(default_factory=dict)  # for each cell with points
    worth: dict[str, float] = field(default_factory=dict)
    marked_before_new_answer: list[str] = field(default_factory=list)
    marked_before_new_points: list[str] = field(default_factory=list)
    comments_on_earlier_work: dict[str, str] = field(default_factory=dict)

    @property
    def runs(self) -> list[CellRun]:
        return [cell.run for cell in self.cells if cell.run]

    @property
    def doubts(self) -> list[Note]:
        """The reasons why the grader itself may have cost this upload points, each once."""
        doubts = []
        for run in self.runs:
            doubts += run.doubts
        return list(dict.fromkeys(doubts))

    def run_of(self, name: str) -> CellRun:
        """Return the run of the cell with this nbgrader id, or an empty one."""
        for cell in self.cells:
            if cell.name == name and cell.run:
                return cell.run
        return CellRun()


def scores_in(cells: Iterable[GradedCell]) -> dict[str, float]:
    """Return the score of each test cell, by nbgrader's id."""
    return {cell.name: cell.run.score for cell in cells if cell.run and cell.run.score is not None}
