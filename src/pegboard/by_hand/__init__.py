"""Marking by hand: sheets.py writes the markers' sheets, and loading.py reads them back."""
