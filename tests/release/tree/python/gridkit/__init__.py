"""Grids in Python."""

from gridkit._table import Table, load

__all__ = ["Table", "load"]
