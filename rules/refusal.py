"""The one exception meant for players."""


class Refusal(Exception):
    """Something that cannot be done. The message is plain text that says why, and what to do."""
