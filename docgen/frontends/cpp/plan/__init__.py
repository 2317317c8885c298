"""Deciding what to parse, with which flags, on which precompiled header."""
