"""Uploads -> one clean notebook for each student."""
