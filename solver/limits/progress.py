"""A meter that long work moves, and that a front end may watch."""

from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")


class Meter:
    """`total` is None while nothing that can be counted is under way."""

    done: float = 0
    total: float | None = None

    def start(self, total: float) -> None:
        self.done, self.total = 0, total

    def stop(self) -> None:
        self.total = None


METER: ContextVar[Meter | None] = ContextVar("meter", default=None)


def track(steps: Sequence[T], sizes: Sequence[float] | None = None) -> Iterator[T]:
    """The steps, moving the meter as they are taken. Only the outermost loop moves it."""
    meter = METER.get()
    if meter is None or meter.total is not None:
        yield from steps
        return
    sizes = sizes or [1] * len(steps)
    meter.start(sum(sizes))
    try:
        for step, size in zip(steps, sizes, strict=True):
            yield step
            meter.done += size
    finally:
        meter.stop()
