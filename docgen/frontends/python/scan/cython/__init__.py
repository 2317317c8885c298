"""Cython, rewritten as Python so that one scanner reads both."""
