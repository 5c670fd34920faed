"""Builds a JupyterLite site, in which students need only a browser."""
