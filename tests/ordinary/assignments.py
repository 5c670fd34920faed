"""Ordinary nbgrader assignments, and a Canvas zip of right, wrong and blank uploads for them."""

import json
import shutil

from pegboard.course.assignment import Assignment
from pegboard.course.cells import new_cell, new_notebook
from pegboard.course.folder import Course
from pegboard.course.notebooks import filled_in, save, solutions
from tests.helpers import nbgrader, pegboard, query
from tests.uploads.zips import write_zip

_FLAGS = {
    "answer": {"solution": True},
    "written": {"solution": True, "grade": True},
    "test": {"grade": True, "locked": True},
    "locked": {"locked": True},
    "task": {"task": True, "locked": True},
}


def tracked(kind, name, source, points=None, cell_type="code"):
    """A cell that nbgrader keeps track of. An answer's whole text is its solution."""
    fields = dict.fromkeys(("grade", "solution", "locked", "task"), False) | _FLAGS[kind]
    fields |= {"grade_id": name, "schema_version": 3} | ({"points": points} if points else {})
    return new_cell(cell_type, source.strip(), name, {"nbgrader": fields})


def text(name, source):
    return new_cell("markdown", source, name)


def hidden(code):
    return f"\n### BEGIN HIDDEN TESTS\n{code}\n### END HIDDEN TESTS"


TEMPS = "day,city,temp\n" + "".join(
    f"{day},{city},{(day * 7 + len(city)) % 23}\n"
    for day in range(30)
    for city in ("Oslo", "Quito")
)
WEATHER = [
    text("title", "# Weather\n\nA month of temperatures in two cities."),
    tracked(
        "locked",
        "imports_examples",
        "%matplotlib inline\nimport matplotlib.pyplot as plt\n"
        "import numpy as np\nimport pandas as pd",
    ),
    text("q1", "Read `temps.csv` into a table named `temps`, and show its first rows."),
    tracked("answer", "table", "temps = pd.read_csv('temps.csv')\ntemps.head()"),
    tracked("test", "table_test", "assert temps.shape == (60, 3)", 1),
    text("q2", "Set `warmest` to the highest mean temperature of a city."),
    tracked("answer", "warmest", "warmest = temps.groupby('city').temp.mean().max()"),
    tracked(
        "test",
        "warmest_test",
        "assert warmest > 5" + hidden("assert round(warmest, 2) == 10.67, 'secret-marker'"),
        2,
    ),
    text("q3", "Write `anomalies(values)`, which returns each value less the mean of them all."),
    tracked("answer", "anomalies", "def anomalies(values):\n    return values - np.mean(values)"),
    tracked(
        "test",
        "anomalies_test",
        "np.testing.assert_allclose(anomalies(np.array([1, 3])), [-1, 1])"
        + hidden("np.testing.assert_allclose(anomalies(np.array([1, 2, 6])), [-2, -1, 3])"),
        2,
    ),
    tracked("test", "partly", "2 if anomalies(np.array([0, 0, 3]))[0] == -1 else 0.5", 2),
    text("q4", "Plot the temperature in Oslo, day by day, on axes named `ax`."),
    tracked("answer", "plot", "ax = temps[temps.city == 'Oslo'].plot(x='day', y='temp')"),
    tracked("test", "plot_test", "assert len(ax.lines[0].get_xdata()) == 30", 1),
    text("q5", "Why is the line so regular? Answer in two sentences."),
    tracked("written", "why", "The data are made up.", 2, "markdown"),
    tracked("task", "explore", "Add a plot of your own below, and explain it.", 3, "markdown"),
]
WRONG_WEATHER = {
    "warmest": "warmest = temps.temp.max()",
    "anomalies": "def anomalies(values):\n    print(values)\n    return values - np.median(values)",
    "plot": "ax = temps.plot(x='day', y='tmp')",
    "why": "It is <b>summer</b>.",
}


def add_weather(course):
    save(new_notebook(WEATHER), course.source_folder("week 3") / "Weather data.ipynb")
    (course.source_folder("week 3") / "temps.csv").write_text(TEMPS)
    return "week 3"


def released_notebooks(course, name):
    """Release the assignment. Return its blank and its solved notebooks, each by file name."""
    pegboard(course, "release", name)
    blank, solved = {}, {}
    for source in Course.open(course.root).assignment(name).notebooks:
        path = course.folder("release") / name / source.filename
        blank[source.filename] = Assignment.read(path).notebook
        solved[source.filename] = filled_in(blank[source.filename], solutions(source))
    return blank, solved


def canvas_zip(path, uploads):
    """Write `{id: {file name: notebook}}` as Canvas's download."""
    files = {}
    for student, notebooks in uploads.items():
        for filename, notebook in notebooks.items():
            attachment = 9000 + len(files)
            files[f"student_{student}_{attachment}_{filename}"] = json.dumps(notebook).encode()
    return write_zip(path, files)


def scores_by_cell(course):
    rows = query(
        course,
        "SELECT sa.student_id, n.name, c.name, g.auto_score FROM grade g"
        " JOIN base_cell c ON c.id = g.cell_id JOIN notebook n ON n.id = c.notebook_id"
        " JOIN submitted_notebook sn ON sn.id = g.notebook_id"
        " JOIN submitted_assignment sa ON sa.id = sn.assignment_id",
    )
    return {tuple(key): score for *key, score in rows}


def stock_scores(course, name, uploads):
    """Return what nbgrader gives each cell, in real kernels and with no configuration."""
    twin = course.root.with_name("twin")
    shutil.copytree(course.source_folder(name), twin / "source" / name)
    (twin / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'twin'")
    twin = Course.open(twin)
    for student, notebooks in uploads.items():
        for filename, notebook in notebooks.items():
            save(notebook, twin.student_folder("submitted", student, name) / filename)
    nbgrader(twin, "generate_assignment", name)
    nbgrader(twin, "autograde", name)
    return scores_by_cell(twin)
