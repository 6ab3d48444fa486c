"""The one exception that a bad question raises."""


class QuestionError(ValueError):
    """A question that cannot be answered. The message names the cause and the cure."""

    __module__ = "solver"
