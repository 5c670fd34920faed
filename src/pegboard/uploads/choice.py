"""Chooses which of a student's files counts, and says why the others do not."""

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
    found: list[Candidate]
    graded: Candidate | None = None
    readable: dict[Candidate, Repaired] = field(default_factory=dict)
    faults: dict[Candidate, Note] = field(default_factory=dict)
    unrelated: set[Candidate] = field(default_factory=set)  # sound, but not this assignment


def choose(found: list[Candidate], template: Template, course: Course) -> Choice:
    """Take the first file with an attempt in it, and read those that came with it.

    Of those that are as new as it is, the one that answers most counts.
    An untouched release counts only if there is no attempt, or if the instructor chose it.
    """
    choice = Choice(found)
    for each in found:
        best = choice.graded
        has_attempt = best is not None and choice.readable[best].attempted
        is_settled = best is not None and (has_attempt or best.upload.chosen)
        if best and is_settled and each.upload.attempt != best.upload.attempt:
            break
        cells = None
        try:
            cells = read_cells(each.entry.read())
            check_assignment(cells, template, course)
            choice.readable[each] = repair(cells, template)
        except (Unreadable, RecursionError) as error:
            cause = error if isinstance(error, Unreadable) else _TOO_DEEP
            choice.faults[each] = cause.about(each.name)
            if cells is not None and cause is not _TOO_DEEP:
                choice.unrelated.add(each)
            continue
        if best is None or (choice.readable[each].attempted and not has_attempt):
            choice.graded = each
    if choice.graded is not None:
        choice.graded = _fullest(choice, choice.graded, template.assignment.name)
    return choice


def _fullest(choice: Choice, latest: Candidate, assignment: str) -> Candidate:
    """Return the file that answers most, of `latest` and those of its kind that are as new."""

    def rank(candidate: Candidate) -> tuple[int, bool, int, bool, int]:
        repaired = choice.readable[candidate]
        return (
            len(repaired.answers),
            repaired.attempted,
            copy_number(candidate.name),
            candidate.own_name == f"{assignment}.ipynb",
            -len(candidate.path),  # `NAME.ipynb` goes before `old/NAME.ipynb`
        )

    equals = [
        candidate
        for candidate in choice.readable
        if _are_as_new(candidate, latest) and is_script(candidate.name) == is_script(latest.name)
    ]
    return max(equals, key=rank)


def _are_as_new(one: Candidate, other: Candidate) -> bool:
    """Tell whether two files came together, and neither the LMS nor their times order them."""
    return (
        one.upload.attempt == other.upload.attempt
        and one.upload.owner.get("attachment") == other.upload.owner.get("attachment")
        and abs(one.entry.time - other.entry.time) < _SAME_TIME
    )


def doubt_about(choice: Choice, graded: Candidate) -> Note | None:
    """Return why another file might be the one that should count, if one might."""
    code = "\n".join(cell["source"] for cell in choice.readable[graded].notebook["cells"])
    for each in _passed_over(choice, graded):
        is_imported = each.is_module and stem(each.own_name) in _IMPORTED.findall(code)
        is_a_bystander = each in choice.unrelated and _are_as_new(each, graded)
        if each in choice.faults and not is_imported and not is_a_bystander:
            fault = choice.faults[each]
            return Note(
                f"The latest upload was not used: {fault.text}",
                f"{fault.advice} {graded.name} was graded instead.".lstrip(),
            )
    for each in choice.readable:
        if _is_rival(each, graded, choice):
            return Note(
                f"{graded.name} was graded, but {_name_beside(each, graded)} came with it and has"
                " other answers.",
                "Ask for the one that counts, and grade it with --student.",
            )
    # The same LMS zip again adds nothing, so this is a file that the instructor has not seen.
    later = [each for each in _others(choice, graded) if each.upload.run > graded.upload.run]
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
        _are_as_new(other, graded) and _answers_less(other, graded, choice) for other in others
    ):
        why = "the one that answers most"
    elif any(each in others for each in _passed_over(choice, graded)):
        why = "the latest with an answer in it"
    else:
        why = "the latest"
    names = dict.fromkeys(_name_beside(other, graded) for other in others)
    return Note(
        f"There were {len(others) + 1} uploads; {why}, {graded.name}, counts."
        f" Not graded: {', '.join(names)}."
    )


def _name_beside(other: Candidate, graded: Candidate) -> str:
    """Name a file so that it cannot be taken for the graded one."""
    if other.name != graded.name:
        return other.name
    if other.upload.run == graded.upload.run:
        for depth, folder in enumerate(other.path[:-1]):
            if folder not in graded.path:
                return "/".join(other.path[depth:])
    return f"another version of {other.name}"


def _passed_over(choice: Choice, graded: Candidate) -> list[Candidate]:
    return choice.found[: choice.found.index(graded)]


def _others(choice: Choice, graded: Candidate) -> list[Candidate]:
    modules = modules_beside(graded, choice.found)
    return [each for each in choice.found if each is not graded and each.own_name not in modules]


def _answers_less(other: Candidate, graded: Candidate, choice: Choice) -> bool:
    answers = choice.readable[other].answers if other in choice.readable else {}
    return len(answers) < len(choice.readable[graded].answers)


def _is_rival(other: Candidate, graded: Candidate, choice: Choice) -> bool:
    """Tell whether a file from the same hand-in answers more, or is as new and differs."""
    ours, theirs = choice.readable[graded].answers, choice.readable[other].answers
    if other.upload.attempt != graded.upload.attempt or theirs.items() <= ours.items():
        return False
    if not theirs.keys() <= ours.keys():
        return True
    if graded.upload.lms == GOOGLE_CLASSROOM:  # where two students of one name look like one
        return True
    return _are_as_new(other, graded) and copy_number(other.name) >= copy_number(graded.name)
