"""Reads and writes gradebook.db. All SQL is here, and so is the record of a graded submission."""
