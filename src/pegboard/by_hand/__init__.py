"""Marking sheets: out to the markers, and back into the gradebook."""
