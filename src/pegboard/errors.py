"""The one kind of error that users are meant to read."""


class PegboardError(Exception):
    """A job cannot be done. The message is one line: the file, the cause and the next step."""
