"""Writes the marks and the feedback as files for a spreadsheet or an LMS.

For an LMS, the instructor gives its own export as a template. `canvas.py`, `moodle.py` or
`blackboard.py` finds the layout, `matching.py` finds each student's row, and `fill.py` writes the
marks.
"""
