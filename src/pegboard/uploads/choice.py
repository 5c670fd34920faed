"""Chooses which of a student's files is graded, and says why the others are not.

`choose` makes the choice. `doubt_about` and `note_on_others` word it for the instructor.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from ..course.folder import Course
from ..gradebook.notes import Note
from ..repair.reading import Unreadable, read_cells
from ..repair.rebuild import Repaired, repair
from ..repair.recognize import check_assignment
from ..repair.template import Template
from .candidates import Candidate, modules_beside
from .file_names import is_script, stem
from .lms_names import GOOGLE_CLASSROOM
from .store import copy_number

_IMPORTED = re.compile(r"\b(?:import|from) +(\w+)")
_TOO_DEEP = Unreadable("has code that is nested too deeply to read.", "Ask for a simpler version.")
_SAME_TIME = 60  # seconds: unpacking or copying gives files times that differ by chance


@dataclass
class Choice:
    """The file to grade, and what came of reading each of the files that were tried."""

    candidates: list[Candidate]
    graded: Candidate | None = None  # None if no file can be read
    readable: dict[Candidate, Repaired] = field(default_factory=dict)
    faults: dict[Candidate, Note] = field(default_factory=dict)  # why a file cannot be graded
    unrelated: set[Candidate] = field(default_factory=set)  # sound, but not this assignment


def choose(candidates: list[Candidate], template: Template, course: Course) -> Choice:
    """Choose the first file with an attempt in it, after repairing those that came with it.

    Among files that are equally new, the one with the most answers wins. An untouched release is
    chosen only if there is no attempt, or if the instructor chose it.
    """
    choice = Choice(candidates)
    for candidate in candidates:
        best = choice.graded
        has_attempt = best is not None and choice.readable[best].attempted
        is_settled = best is not None and (has_attempt or best.upload.chosen)
        if best and is_settled and candidate.upload.attempt != best.upload.attempt:
            break
        cells = None
        try:
            cells = read_cells(candidate.entry.read())
            check_assignment(cells, template, course)
            choice.readable[candidate] = repair(cells, template)
        except (Unreadable, RecursionError) as error:
            cause = error if isinstance(error, Unreadable) else _TOO_DEEP
            choice.faults[candidate] = cause.about(candidate.name)
            if cells is not None and cause is not _TOO_DEEP:
                choice.unrelated.add(candidate)
            continue
        if best is None or (choice.readable[candidate].attempted and not has_attempt):
            choice.graded = candidate
    if choice.graded is not None:
        choice.graded = _with_most_answers(choice, choice.graded, template.assignment.filename)
    return choice


def _with_most_answers(choice: Choice, latest: Candidate, filename: str) -> Candidate:
    """Return the file with the most answers, among `latest` and equally new files of its kind."""

    def rank(candidate: Candidate) -> tuple[int, bool, int, bool, int]:
        repaired = choice.readable[candidate]
        return (
            len(repaired.answers),
            repaired.attempted,
            copy_number(candidate.name),
            candidate.own_name == filename,
            -len(candidate.path),  # `NAME.ipynb` goes before `old/NAME.ipynb`
        )

    rivals = []
    for candidate in choice.readable:
        is_same_kind = is_script(candidate.name) == is_script(latest.name)
        if is_same_kind and _are_equally_new(candidate, latest):
            rivals.append(candidate)
    return max(rivals, key=rank)


def _are_equally_new(one: Candidate, other: Candidate) -> bool:
    """Tell whether two files came together, and neither the LMS nor their times order them."""
    return (
        one.upload.attempt == other.upload.attempt
        and one.upload.owner.get("attachment") == other.upload.owner.get("attachment")
        and abs(one.entry.time - other.entry.time) < _SAME_TIME
    )


def doubt_about(choice: Choice, graded: Candidate) -> Note | None:
    """Return a note for the instructor if another file might be the one to grade."""
    code = "\n".join(cell["source"] for cell in choice.readable[graded].notebook["cells"])
    for candidate in _passed_over(choice, graded):
        is_imported = candidate.is_module and stem(candidate.own_name) in _IMPORTED.findall(code)
        is_a_bystander = candidate in choice.unrelated and _are_equally_new(candidate, graded)
        if candidate in choice.faults and not is_imported and not is_a_bystander:
            fault = choice.faults[candidate]
            return Note(
                f"The latest upload was not used: {fault.text}",
                f"{fault.advice} {graded.name} was graded instead.".lstrip(),
            )
    for candidate in choice.readable:
        if _is_rival(candidate, graded, choice):
            return Note(
                f"{graded.name} was graded, but {_name_beside(candidate, graded)} came with it"
                " and has other answers.",
                "Ask for the one that counts, and grade it with --student.",
            )
    # The same LMS zip again adds nothing, so this is a file that the instructor has not seen.
    later = [
        candidate
        for candidate in _others(choice, graded)
        if candidate.upload.run > graded.upload.run
    ]
    if graded.upload.chosen and later:
        return Note(
            f"{later[0].name} came after the file that the instructor chose, which still counts.",
            "Grade it with --student if it should count, or else the chosen one again.",
        )
    return None


def note_on_others(choice: Choice, graded: Candidate) -> Note | None:
    """Return the note that names the uploads that were not graded, if there are any."""
    others = _others(choice, graded)
    if not others:
        return None
    if graded.upload.chosen:
        why = "the instructor's choice"
    elif any(
        _are_equally_new(other, graded) and _answers_less(other, graded, choice) for other in others
    ):
        why = "the one that answers most"
    elif any(candidate in others for candidate in _passed_over(choice, graded)):
        why = "the latest with an answer in it"
    else:
        why = "the latest"
    names = dict.fromkeys(_name_beside(other, graded) for other in others)
    return Note(
        f"There were {len(others) + 1} uploads; {why}, {graded.name}, counts."
        f" Not graded: {', '.join(names)}."
    )


def _name_beside(other: Candidate, graded: Candidate) -> str:
    """Return a name for `other` that tells it apart from the graded file."""
    if other.name != graded.name:
        return other.name
    if other.upload.run == graded.upload.run:
        for depth, folder in enumerate(other.path[:-1]):
            if folder not in graded.path:
                return "/".join(other.path[depth:])
    return f"another version of {other.name}"


def _passed_over(choice: Choice, graded: Candidate) -> list[Candidate]:
    """Return the files that were tried before the graded one."""
    return choice.candidates[: choice.candidates.index(graded)]


def _others(choice: Choice, graded: Candidate) -> list[Candidate]:
    """Return the files that are neither graded nor a module of the graded one."""
    modules = modules_beside(graded, choice.candidates)
    return [
        candidate
        for candidate in choice.candidates
        if candidate is not graded and candidate.own_name not in modules
    ]


def _answers_less(other: Candidate, graded: Candidate, choice: Choice) -> bool:
    answers = choice.readable[other].answers if other in choice.readable else {}
    return len(answers) < len(choice.readable[graded].answers)


def _is_rival(other: Candidate, graded: Candidate, choice: Choice) -> bool:
    """Tell whether a file from the same hand-in answers more, or is as new and differs."""
    graded_answers = choice.readable[graded].answers
    other_answers = choice.readable[other].answers
    if other.upload.attempt != graded.upload.attempt:
        return False
    if other_answers.items() <= graded_answers.items():  # it adds nothing
        return False
    if other_answers.keys() - graded_answers.keys():
        return True
    if graded.upload.lms == GOOGLE_CLASSROOM:  # where two students of one name look like one
        return True
    return _are_equally_new(other, graded) and copy_number(other.name) >= copy_number(graded.name)
