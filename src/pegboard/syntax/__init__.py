"""Reads Python code without running it."""
