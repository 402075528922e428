"""A refusal meant for whoever hosts the bot."""


class Problem(Exception):
    """Printed with no traceback. The message gives the cause and the fix, and holds no secret."""
