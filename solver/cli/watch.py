"""Watching long work from a second thread: its progress on a terminal, and its memory."""

import _thread
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, RLock, Thread
from time import monotonic

from solver.errors import QuestionError
from solver.limits.progress import METER, Meter
from solver.limits.refusal import past_limit
from solver.numerals import counted

MOST_BYTES = 4e9
_SILENT_FOR, _TICK = 1.0, 0.2  # seconds
_WIDTH = 20  # of the bar


class _Bar(Meter):
    """One line on standard error, which is rubbed out as soon as the counted work stops."""

    def __init__(self) -> None:
        self._lock, self._line, self._since = RLock(), "", monotonic()

    def start(self, total: float) -> None:
        self._since = monotonic()
        super().start(total)

    def stop(self) -> None:
        with self._lock:
            super().stop()
            self._show("")

    def draw(self, only_counted: bool) -> None:
        with self._lock:
            seconds = monotonic() - self._since
            if self.total and self.done and seconds > _SILENT_FOR:
                self._show(progress_line(self.done / self.total, seconds))
            elif not only_counted:
                self._show("Solving...")

    def _show(self, line: str) -> None:
        if line != self._line:
            print(f"\r{' ' * len(self._line)}\r{line}", end="", file=sys.stderr, flush=True)
            self._line = line


def progress_line(share: float, seconds: float) -> str:
    """The line for work of which this share has taken so many seconds."""
    left = seconds * (1 - share) / share
    time = counted(round(left / 60), "minute") if left > 90 else counted(int(left) + 1, "second")
    return f"Solving [{'#' * int(share * _WIDTH):{_WIDTH}}] {int(share * 100)}%, about {time} left"


@contextmanager
def watching(is_interactive: bool, unlimited: bool) -> Iterator[None]:
    """Show the progress of the work in this block, and end it if it needs too much memory.

    A command that `is_interactive` may be waiting for its player, so only counted work is shown.
    """
    bar, finished, too_large = _Bar(), Event(), Event()

    def watch() -> None:
        if finished.wait(_SILENT_FOR):
            return
        import psutil

        while not finished.wait(_TICK):
            if sys.stderr.isatty():
                bar.draw(only_counted=is_interactive)
            if psutil.Process().memory_info().rss > MOST_BYTES and not unlimited:
                too_large.set()
                _thread.interrupt_main()
                return

    token, watcher = METER.set(bar), Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    except KeyboardInterrupt:
        if not too_large.is_set():
            raise
    finally:
        finished.set()
        watcher.join()
        bar.stop()
        METER.reset(token)
    if too_large.is_set():
        reason = past_limit(f"{MOST_BYTES / 1e9:g} GB", "Ask about a smaller game")
        raise QuestionError(f"This question has been stopped, since its memory went {reason}")
