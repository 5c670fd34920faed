"""Runs a case with `files=`, and words its failures with and without those files.

A visible check shows what the files held. A hidden test may show neither that nor what the call
made of it, so each failure also gets a second text, for `marking/secret_files.py` to use.
"""

from __future__ import annotations

from dataclasses import replace

from .explanations import call_text
from .failures import Failure, Status
from .session import lenience
from .trials import Case, Trial
from .workspace import Files

_MOST_LINES = 8  # that are shown of one file


def run_with_files(case: Case, trial: Trial, files: Files, tip: str = "") -> Failure | None:
    """Run a case so that each of its calls finds these files."""
    if not files:
        return case(trial)
    lenient_judge = lenience()
    slips = lenient_judge.slips if lenient_judge else {}
    earlier_slips = set(slips)
    failure = case(replace(trial, files=files))
    for kind in slips.keys() - earlier_slips:
        slips[kind] = _about_files(slips[kind], trial.name, files, "")
    return _about_files(failure, trial.name, files, tip) if failure else None


def _about_files(failure: Failure, name: str, files: Files, tip: str) -> Failure:
    """Put the files above a failure's text, and add the text that gives nothing of them away."""
    if failure.status is Status.NOT_ATTEMPTED:
        return replace(failure, without_files=f"{name} is not written yet, or is not finished.")
    lines = []
    for file_name, text in files:
        lines += _listing(file_name, text)
    arguments = failure.quoted[0] if failure.quoted else failure.symptom.arguments
    is_a_method = failure.text.startswith("it = ")
    call = f"A method of {name}" if is_a_method else call_text(name, arguments)
    without_files = f"{call}\n{_what_went_wrong(failure)}"
    if tip and failure.text.endswith(tip):
        without_files += f"\n{tip}"
    return replace(failure, text="\n".join([*lines, failure.text]), without_files=without_files)


def _listing(name: str, text: str) -> list[str]:
    """Return the lines that show one file."""
    if not text:
        return [f"The file {name} is empty."]
    lines = text.splitlines()
    shown = [f"  | {line[:200]}".rstrip() for line in lines[:_MOST_LINES]]
    if len(lines) > _MOST_LINES:
        shown.append(f"  (and more: {len(lines)} lines in all)")
    return [f"The file {name} holds:", *shown]


def _what_went_wrong(failure: Failure) -> str:
    """Say what kind of fault a call had, in words that do not depend on its files."""
    if failure.status is Status.CRASHED:
        return "crashed."
    if failure.status is Status.ENDLESS:
        return "did not finish, and was stopped."
    if failure.symptom.is_wrong_value:
        return "returned a wrong result."
    if failure.symptom.showed is not None:
        return "showed a wrong line, or left one out."
    return "did not do what the task says."
