"""Reads and writes gradebook.db. All SQL is here, and so is the record of a graded submission.

Grading stores a `Record` (record.py) beside nbgrader's own `Marks` (marks.py). `read_results`
(results.py) joins the two into the `Result` from which every table, page and export is drawn.
"""
