"""Marking by hand: sheets.py writes the sheets, loading.py reads them, and storing.py stores."""
