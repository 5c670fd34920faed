"""A course folder, its assignments and their cells: what every stage reads."""
