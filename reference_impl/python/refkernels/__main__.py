"""Runs the command as ``python -m refkernels``."""

from refkernels._cli import main

if __name__ == "__main__":
    raise SystemExit(main())
