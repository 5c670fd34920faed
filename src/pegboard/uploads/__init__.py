"""Tells whose each uploaded file is, stores it, and chooses the one that counts."""
