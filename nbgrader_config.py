"""Settings for nbgrader and Pegboard. Both read this file from the course folder."""

from pathlib import Path

from pegboard.config import configure

c = get_config()  # noqa: F821
configure(c, Path(__file__).parent)

# The course's name, as students see it, and as nbgrader files it.
c.Pegboard.title = "Python through games"
c.CourseDirectory.course_id = "pegboard"

# The order in which assignments are listed. Any others come after these.
c.Pegboard.order = [
    "rock_paper_scissors",
    "mastermind",
    "mastermind_console",
    "mastermind_codebreaker",
    "mastermind_arena",
]

# The public GitHub repository ("OWNER/NAME") that the Colab badges open, and its branch.
# While it is empty, each notebook tells students how to upload it to Colab instead.
c.Pegboard.repository = ""
c.Pegboard.branch = "main"

# Released notebooks ask Colab to hide its AI features, whose autocomplete writes whole answers.
c.Pegboard.colab_autocomplete = False

# Late work costs nothing unless you set a due date, in UTC, and a policy here:
# c.LateSubmissionPlugin.penalty_method = "zero"
