"""The command ``refkernels``."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from refkernels._bench import GEMM_SIZES, bench_lines
from refkernels._context import Context, available_isas
from refkernels._demo import demo_lines
from refkernels._native import DeviceError
from refkernels._network import SIZES, Network
from refkernels._profiling import profile


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1, not {text!r}")
    return int(text)


def _make_parser() -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("--threads", type=_count, help="how many threads to use (default: one for each core)")
    shared.add_argument("--isa", choices=available_isas(), help="the instruction set (default: the fastest)")

    parser = argparse.ArgumentParser(prog="refkernels", description="Run, profile and time the reference kernels.")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("demo", parents=[shared], help="run each kind of operation and show the results")

    profiling = commands.add_parser("profile", parents=[shared], help="profile the 784-512-10 network")
    profiling.add_argument("--batch", type=_count, default=64, help="inputs in each run (default: %(default)s)")
    profiling.add_argument("--runs", type=_count, default=2, help="how many runs to record (default: %(default)s)")
    profiling.add_argument("--backend", choices=["cpu", "opencl"], default="cpu", help="where to multiply")
    profiling.add_argument("--trace", type=Path, metavar="FILE", help="also write a Chrome trace to FILE")

    bench = commands.add_parser("bench", parents=[shared], help="time the kernels against NumPy")
    bench.add_argument("--rounds", type=_count, default=10, help="turns for each contender (default: %(default)s)")
    bench.add_argument("--sizes", type=_count, nargs="+", default=GEMM_SIZES, metavar="N", help="the GEMM sizes")
    return parser


def _profile_lines(context: Context, arguments: argparse.Namespace) -> Iterator[str]:
    network = Network.random(backend=arguments.backend, context=context)
    images = np.random.default_rng(0).random((arguments.batch, SIZES[0]), np.float32)
    with profile() as record:
        for _ in range(arguments.runs):
            network.forward(images)
    yield record.tree()
    yield record.phase_table().rstrip()
    if arguments.trace:
        arguments.trace.write_text(record.chrome_trace(), encoding="utf-8")
        yield f"\nWrote {arguments.trace}"


def _run(arguments: argparse.Namespace) -> Iterator[str]:
    context = Context(arguments.threads, arguments.isa)
    if arguments.command == "demo":
        return demo_lines(context)
    if arguments.command == "profile":
        return _profile_lines(context, arguments)
    return bench_lines(context, arguments.rounds, arguments.sizes)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with ``argv``, or the program's own arguments, and return its exit status."""
    arguments = _make_parser().parse_args(argv)
    try:
        for line in _run(arguments):
            print(line, flush=True)
    except (DeviceError, MemoryError, OSError, ValueError) as error:
        print(f"refkernels: {error}", file=sys.stderr)
        return 1
    return 0
