"""Spreads many small jobs over forks of this process, which see all that it has in memory."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import as_completed
from typing import Any, TypeVar

from docgen.runtime.pool import Pool
from docgen.runtime.services import WorkerError

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_BATCH = 32
_inherited: dict[int, Callable[[Any], Any]] = {}


def map_batches(
    pool: Pool, function: Callable[[Sequence[Item]], Result], items: Sequence[Item]
) -> Iterator[tuple[Sequence[Item], Result | WorkerError]]:
    """Each batch with its result, as they end. `pool` must be a forking one that has not started.

    The items of a batch whose worker fails are tried again one by one, so that only the cause is lost.
    """

    def run_range(positions: range) -> Result:
        return function(items[positions.start : positions.stop])

    size = max(1, min(MAX_BATCH, len(items) // (pool.jobs * 16)))
    batches = [range(start, min(start + size, len(items))) for start in range(0, len(items), size)]
    _inherited[id(pool)] = run_range
    try:
        while batches:
            futures = {pool.submit(_run_inherited, id(pool), batch): batch for batch in batches}
            batches = []
            for future in as_completed(futures):
                batch, error = futures.pop(future), future.exception()
                if isinstance(error, WorkerError) and len(batch) > 1:
                    batches += [range(position, position + 1) for position in batch]
                else:
                    yield items[batch.start : batch.stop], error if isinstance(error, WorkerError) else future.result()
    finally:
        del _inherited[id(pool)]


def _run_inherited(name: int, positions: range) -> Any:
    return _inherited[name](positions)
