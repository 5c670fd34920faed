"""Turns one uploaded file into a clean copy of today's notebook, with the student's work in it."""
