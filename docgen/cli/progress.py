"""Progress on standard error: bars on a terminal, and one line for each stage in a log."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def show_progress() -> Iterator[Callable[[str, int, int], None]]:
    """Gives the function to which stages report."""
    if sys.stderr.isatty():
        with _bars() as advance:
            yield advance
        return
    seen = set()

    def log(stage: str, done: int, total: int) -> None:
        if total and stage not in seen:
            seen.add(stage)
            print(f"{stage} ({total:,})", file=sys.stderr, flush=True)

    yield log


@contextmanager
def _bars() -> Iterator[Callable[[str, int, int], None]]:
    import time

    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TimeElapsedColumn

    columns = "{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    tasks: dict[str, TaskID] = {}
    next_drawing = 0.0
    # Drawn by the caller, because a refreshing thread could hold a lock while the page workers fork.
    with Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as bars:

        def advance(stage: str, done: int, total: int) -> None:
            nonlocal next_drawing
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage)
            due = done == total or time.monotonic() > next_drawing
            bars.update(tasks[stage], completed=done, total=total, refresh=due)
            if due:
                next_drawing = time.monotonic() + 0.1

        yield advance
