"""Words the failure of a hidden call that had `files=`, so that the files reach no student.

A function can return, print or raise what it has read, even in a fresh process, and the right
result may be the file's own text. So nothing of either is quoted.
"""

from __future__ import annotations

import builtins

from ..kit.failures import Failure, Status, Symptom
from ..kit.values import Opaque

_WHY = "This test has files of its own. They stay hidden, and so does what came of them."


def withheld(failure: Failure, own_code: str) -> Failure:
    """Return a failure that tells only the call, the kind of fault and the student's own line."""
    lines = [failure.without_files or "A call of the hidden tests failed."]
    if failure.status is Status.NOT_ATTEMPTED:
        return Failure(lines[0], status=failure.status)
    if problem := failure.symptom.problem:
        if isinstance(getattr(builtins, problem.error, None), type):
            lines.append(f"The error was {problem.error}.")
        own_lines = [line.strip() for line in own_code.split("\n")]
        if problem.line and problem.line in own_lines:
            lines += ["It was at this line:", f"    {problem.line}"]
    # The sentence for a wrong type names an object's class, which student code can choose.
    mistake = "" if isinstance(failure.symptom.returned, Opaque) else failure.mistake
    symptom = Symptom(failure.symptom.arguments)
    return Failure("\n".join([*lines, _WHY]), mistake, symptom, failure.status)
