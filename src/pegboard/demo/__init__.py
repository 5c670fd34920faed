"""A sample class, and the course folder in which it is graded."""
