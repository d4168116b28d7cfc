"""What a log from anywhere must satisfy before it is stored, shown, forked and played on.

These checks ask for sense, not for legality, so a game played under older rules passes them.
"""


class InvalidLog(Exception):
    """Its text is the cause; the reader adds the line."""


def require(condition: object, cause: str) -> None:
    if not condition:
        raise InvalidLog(cause)
