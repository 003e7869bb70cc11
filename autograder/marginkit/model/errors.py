"""Errors whose message is written for the person who will read it."""


class KitError(Exception):
    """Something that the instructor can put right. The command line prints it without a traceback."""


class CannotConfine(KitError):
    """This machine cannot keep student code from the rest of it."""


class Unreadable(Exception):
    """A submission holds nothing that can be graded. The message names the cause."""
