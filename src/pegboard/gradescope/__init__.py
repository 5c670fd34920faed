"""Builds the autograder for Gradescope, and runs inside it."""
