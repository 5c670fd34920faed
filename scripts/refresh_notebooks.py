"""Brings all that is generated up to date: stored outputs, release/ and the graded example."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from pegboard.course.folder import Course
from pegboard.demo.sample import ASSIGNMENT, fresh_course, hand_in
from pegboard.release.build import release
from pegboard.release.points import with_points
from pegboard.support.kernels import PortlessKernelManager

ROOT = Path(__file__).resolve().parents[1]
EXAMPLE = "several_slips"


def store_outputs(course: Course, name: str) -> None:
    """Run a source notebook, and save it with today's points and outputs."""
    assignment, path = course.assignment(name), course.source_path(name)
    notebook = nbformat.read(path, as_version=4)
    metadata = dict(notebook.metadata)
    for cell in notebook.cells:
        cell.source = with_points(assignment, cell)
    NotebookClient(
        notebook,
        kernel_manager_class=PortlessKernelManager,
        record_timing=False,
        coalesce_streams=True,
    ).execute()
    notebook.metadata = metadata
    for cell in notebook.cells:
        if "nbval-ignore-output" in cell.metadata.get("tags", ()):
            cell.outputs = []
    nbformat.write(notebook, path)


def main(names: list[str]) -> None:
    course = Course.open(ROOT)
    names = names or course.assignment_names()
    for name in names:
        store_outputs(course, name)
    with tempfile.TemporaryDirectory() as folder:
        aside = fresh_course(Path(folder))  # so that the checkout's gradebook stays as it is
        for name in names:
            shutil.copytree(
                release(aside, name).parent, ROOT / "release" / name, dirs_exist_ok=True
            )
        if ASSIGNMENT in names:
            upload = hand_in(aside) / f"{EXAMPLE}.ipynb"
            command = [sys.executable, "-m", "pegboard", "grade", ASSIGNMENT, str(upload)]
            subprocess.run(command, cwd=aside.root, check=True, stdout=subprocess.DEVNULL)
            graded = aside.graded_notebook(EXAMPLE, ASSIGNMENT)
            nbformat.write(
                nbformat.read(graded, as_version=4), ROOT / "autograded" / "example.ipynb"
            )


if __name__ == "__main__":
    main(sys.argv[1:])
