"""Writes the marks and the feedback as files for a spreadsheet or an LMS."""
