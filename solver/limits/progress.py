"""A meter that long work moves, and that a front end may watch."""

from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from typing import TypeVar

from solver.limits.refusal import duration
from solver.limits.size import Size

T = TypeVar("T")

PATIENCE = 5  # seconds of work, beyond which a user is warned


class Meter:
    """`total` is None while nothing that can be counted is under way. `tell` shows a line."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self.tell, self.warned_of = tell, set[str]()
        self.done: int = 0
        self.total: int | None = None


METER: ContextVar[Meter | None] = ContextVar("meter", default=None)


def is_watched() -> bool:
    return METER.get() is not None


def warn_if_long(work: str, size: Size, cure: str = "") -> None:
    """Before long `work`, such as "Solving this game", say once how long it will take."""
    meter = METER.get()
    if meter is not None and size.seconds > PATIENCE and work not in meter.warned_of:
        meter.warned_of.add(work)
        meter.tell(f"{work} will take {duration(size.seconds)}. {cure}".strip())


def track(steps: Sequence[T], sizes: Sequence[int] | None = None) -> Iterator[T]:
    """The steps, moving the meter as they are taken. Only the outermost loop moves it."""
    meter = METER.get()
    if meter is None or meter.total is not None:
        yield from steps
        return
    sizes = sizes or [1] * len(steps)
    meter.done, meter.total = 0, sum(sizes)
    try:
        for step, size in zip(steps, sizes, strict=True):
            yield step
            meter.done += size
    finally:
        meter.total = None
