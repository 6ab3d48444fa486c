"""The one exception that a bad question raises."""

from collections.abc import Iterable


class QuestionError(ValueError):
    """A question that cannot be answered. The message names the cause and the cure."""

    __module__ = "solver"

    def __init__(self, *message: object, options: Iterable[str] = ()) -> None:
        super().__init__(*message)
        self.options = frozenset(options)  # the names of those at fault, where they are known
