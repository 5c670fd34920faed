import io
import json
import zipfile

from pegboard.course.notebooks import filled_in, solutions
from tests.helpers import released, source

NAME = "mastermind"


def worth(score):
    """A notebook that earns exactly this score, so that each student can be told by their marks."""
    answers = {}
    for exercise, text in solutions(source(NAME)).items():
        if sum(source(NAME).max_scores[each] for each in answers) < score:
            answers[exercise] = text
    return json.dumps(filled_in(released(NAME), answers)).encode()


def zipped(files, time=(2026, 3, 1, 12, 0, 0)):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name, time), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def write_zip(path, files, **options):
    path.write_bytes(zipped(files, **options))
    return path


def scores(results):
    return {student: each["score"] for student, each in results.items()}
