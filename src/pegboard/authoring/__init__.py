"""Makes a course or an assignment, and tells whether it is sound."""
