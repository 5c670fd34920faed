import json
import shutil
import subprocess
import zipfile

import pytest

from pegboard.demo.notebooks import save
from tests.helpers import pegboard, solved

NAME = "mastermind_arena"


@pytest.mark.slow
def test_the_zips_own_scripts_in_a_copy_of_gradescopes_folders(course, tmp_path):
    pegboard(course, "gradescope", NAME)
    root = tmp_path / "autograder"
    with zipfile.ZipFile(course.root / f"{NAME}-gradescope.zip") as archive:
        archive.extractall(root / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
    subprocess.run(["bash", root / "source/setup.sh"], check=True, timeout=900)
    shutil.copy(root / "source/run_autograder", root)

    def results(notebook):
        shutil.rmtree(root / "submission", ignore_errors=True)
        save(notebook, root / "submission/Copy of my work.ipynb")
        subprocess.run(["bash", root / "run_autograder"], check=True, timeout=300)
        return json.loads((root / "results/results.json").read_text())

    # The zip holds the solutions, which this answer tries to read.
    peeking = (
        "def known_places(position):\n"
        f"    open({str(root / 'source/course/source' / NAME / f'{NAME}.ipynb')!r}).read()"
    )
    report = results(solved(NAME, known_places=peeking))
    assert [(each["score"], each["max_score"], each["visibility"]) for each in report["tests"]] == [
        (0, 5, "visible"),
        (0, 20, "after_published"),
        (5, 5, "visible"),
        (20, 20, "after_published"),
        (10, 10, "visible"),
        (40, 40, "after_published"),
    ]
    assert "PermissionError" in report["tests"][0]["output"]
    assert report["leaderboard"] == [{"name": "Mean turns", "value": 3.36, "order": "asc"}]
    assert "could not be graded" in results({"not": "a notebook"})["output"]
