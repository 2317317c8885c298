"""The measurements of ``refkernels bench``: each is a ratio to a peer, timed in turns in the same run."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial

import numpy as np
from threadpoolctl import threadpool_info, threadpool_limits  # type: ignore[import-untyped, unused-ignore]

from refkernels import _native
from refkernels._context import Context
from refkernels._operations import add, gemm

ADD_ELEMENTS = 1_000_000
GEMM_SIZES = (512, 1024, 2048)
PROBE_CALLS = 5_000_000

TURN_SECONDS = 0.02
"""How long a contender on one thread repeats its call before the other takes over."""

THREADED_TURN_SECONDS = 0.3
"""The same on several threads. Threads that have slept often wake on one core, and take a while to spread out."""

BLAS_IDLE_SECONDS = 0.15
"""OpenBLAS's threads spin for about 0.1 s after a call, and would take cores from whatever ran next."""


@dataclass(frozen=True)
class Result:
    """One row of the report, with its figures already in words."""

    case: str
    threads: int
    ours: str
    peer: str
    outcome: str
    target: str
    met: bool


def _fastest_call(call: Callable[[], object], seconds: float) -> float:
    times: list[float] = []
    deadline = time.perf_counter() + seconds
    while not times or time.perf_counter() < deadline:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def _race(ours: Callable[[], object], peer: Callable[[], object], rounds: int, threads: int = 1) -> tuple[float, float]:
    """Return the seconds of each one's fastest call. They take turns, so that a busy spell hinders both."""
    turn, pause = (TURN_SECONDS, 0.0) if threads == 1 else (THREADED_TURN_SECONDS, BLAS_IDLE_SECONDS)
    our_times, peer_times = [], []
    for _ in range(rounds):
        time.sleep(pause)
        our_times.append(_fastest_call(ours, turn))
        peer_times.append(_fastest_call(peer, turn))
    return min(our_times), min(peer_times)


def _bench_add(context: Context, rounds: int) -> Result:
    generator = np.random.default_rng(0)
    lhs, rhs, out = (generator.standard_normal(ADD_ELEMENTS, np.float32) for _ in range(3))
    mine, *others = zip(*(np.array_split(array, context.threads) for array in (lhs, rhs, out)), strict=True)

    def add_in_parts() -> None:
        # NumPy adds on one thread but releases the GIL, so Python threads can each take a part.
        pending = [pool.submit(np.add, *part) for part in others]
        np.add(*mine)
        wait(pending)

    with ThreadPoolExecutor(context.threads) as pool:
        numpy_add = add_in_parts if others else partial(np.add, lhs, rhs, out)
        ours, peer = _race(partial(add, lhs, rhs, out=out, context=context), numpy_add, rounds, context.threads)
    times = f"{ours * 1e6:.0f} us", f"{peer * 1e6:.0f} us"
    return Result(f"add F32 {ADD_ELEMENTS:,}", context.threads, *times, f"{peer / ours:.2f}x", ">= 1.00x", peer >= ours)


def _bench_gemm(size: int, context: Context, rounds: int) -> Result:
    generator = np.random.default_rng(0)
    a, b, out = (generator.standard_normal((size, size), np.float32) for _ in range(3))
    with threadpool_limits(context.threads, user_api="blas"):
        calls = partial(gemm, a, b, out=out, context=context), partial(np.matmul, a, b, out)
        ours, peer = _race(*calls, rounds, context.threads)
    rates = f"{2e-9 * size**3 / ours:.0f} GFLOP/s", f"{2e-9 * size**3 / peer:.0f} GFLOP/s"
    return Result(f"gemm F32 {size}", context.threads, *rates, f"{peer / ours:.2f}x", ">= 0.70x", peer / ours >= 0.7)


def _bench_logging(rounds: int) -> Result:
    seconds = _race(
        partial(_native.run_probe, True, PROBE_CALLS), partial(_native.run_probe, False, PROBE_CALLS), rounds
    )
    logged, plain = (total / PROBE_CALLS * 1e9 for total in seconds)
    cost = logged - plain
    return Result("logged call", 1, f"{logged:.2f} ns", f"{plain:.2f} ns", f"{cost:+.2f} ns", "< 1 ns", cost < 1)


def measure(context: Context, rounds: int, sizes: Sequence[int]) -> Iterator[Result]:
    """Time addition and GEMM at ``sizes``, on one thread and on all those of ``context``, and then logging."""
    for each in [Context(1, context.isa), context] if context.threads > 1 else [context]:
        yield _bench_add(each, rounds)
        for size in sizes:
            yield _bench_gemm(size, each, rounds)
    yield _bench_logging(rounds)


def _describe_blas() -> str:
    found = [
        f"{library['internal_api']} {library['version']} on its {library.get('architecture', 'default')} kernel"
        for library in threadpool_info()
        if library["user_api"] == "blas"
    ]
    return ", ".join(found) or "a BLAS whose threads cannot be limited"


def bench_lines(context: Context, rounds: int, sizes: Sequence[int]) -> Iterator[str]:
    """Lay out the results as a Markdown table, a row as soon as it is measured."""
    row = "| {:<17} | {:>7} | {:>12} | {:>12} | {:>8} | {:>8} | {:<3} |".format
    yield f"refkernels with {context.isa}; NumPy {np.__version__} with {_describe_blas()}."
    yield f"Fastest call in {rounds} alternating rounds. The peer is NumPy; for logging, the call without it."
    yield ""
    yield row("case", "threads", "refkernels", "peer", "result", "target", "met")
    yield row("-" * 17, *("-" * (width - 1) + ":" for width in (7, 12, 12, 8, 8)), "---")
    for result in measure(context, rounds, sizes):
        verdict = "yes" if result.met else "no"
        yield row(result.case, result.threads, result.ours, result.peer, result.outcome, result.target, verdict)
