"""Why a database cannot be used, in words for whoever hosts it."""


class Unusable(Exception):
    """The message gives the cause and the fix, and holds no password."""
