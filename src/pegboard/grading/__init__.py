"""Submissions -> scores, autograded notebooks and gradebook.db."""
