"""Settings for nbgrader and Pegboard. Both read this file from the course folder."""

from pathlib import Path

from pegboard.config import configure

c = get_config()  # noqa: F821
configure(c, Path(__file__).parent)

# The course's name. Set it before the first release: the gradebook files marks under it.
c.CourseDirectory.course_id = "pegboard"

# The public GitHub repository ("OWNER/NAME") that the Colab badges open, and its branch.
# While it is empty, each notebook tells students how to upload it to Colab instead.
c.Pegboard.repository = ""
c.Pegboard.branch = "main"

# Late work costs nothing unless you set a due date in the formgrader and a policy here:
# c.LateSubmissionPlugin.penalty_method = "zero"
