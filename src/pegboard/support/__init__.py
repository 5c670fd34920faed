"""Plumbing that every other folder uses: errors, files, text, tables, processes and kernels."""
