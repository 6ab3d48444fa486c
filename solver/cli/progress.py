"""What a terminal shows while a long question is being solved."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from solver.cli import terminal
from solver.limits.progress import METER, Meter

_BAR_AFTER = 1.0  # seconds


@contextmanager
def progress(has_bar: bool) -> Iterator[None]:
    """Warn of long work on standard error, if that is a terminal, and show a bar while it lasts."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield
        return
    meter, finished = Meter(terminal.remark), Event()
    if not has_bar:
        finished.set()
    token = METER.set(meter)
    watcher = Thread(target=_watch, args=(meter, finished), daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()
        METER.reset(token)


def _watch(meter: Meter, finished: Event) -> None:
    if finished.wait(_BAR_AFTER):
        return
    # An import gives up the interpreter at every file, and would wait long to get it back.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    sys.setswitchinterval(interval)
    columns = "Solving", BarColumn(bar_width=20), TaskProgressColumn()
    with Progress(
        *columns,
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
    ) as display:
        task = display.add_task("", total=None)
        while not finished.is_set():
            total = meter.total
            display.update(task, total=total, completed=meter.done, refresh=True)
            finished.wait(0.2)
