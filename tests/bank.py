"""The answer bank: the model-written answers in `games/ASSIGNMENT/answers/`, right and wrong."""

from functools import cache

from pegboard.authoring.answers import Answer, read_answers
from pegboard.course.notebooks import solutions
from tests.helpers import ROOT, source


@cache
def bank(assignment):
    """Map each exercise, in the notebook's order, to its answers. The reference comes first."""
    answers = read_answers(ROOT, assignment)
    return {
        exercise: [
            Answer(exercise, "right_reference", reference),
            *(answer for answer in answers if answer.exercise == exercise),
        ]
        for exercise, reference in solutions(source(assignment)).items()
    }
