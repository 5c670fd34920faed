"""Scores -> feedback, the class report and files for the LMS."""
