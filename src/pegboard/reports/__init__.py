"""Draws results as pages and notebooks: the feedback, the reports and the graded notebook."""
