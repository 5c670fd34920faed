"""Boards: ipywidgets that play the student's own, unchanged functions."""
