"""Summaries to symbols and references. Reads no source text."""
