"""What a log from anywhere must satisfy before it is stored, shown, forked and played on.

These checks ask for sense, not for legality, so a game played under older rules passes them.
"""

from escarmouche_domain.documents.wording import worded


class InvalidLog(Exception):
    """The reader adds the line to its `cause`."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


def require(condition: object, template: str, *facts: object) -> None:
    if not condition:
        raise InvalidLog(worded(template, *facts))
