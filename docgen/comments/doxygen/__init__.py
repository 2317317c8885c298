"""Doxygen's comment language: commands, around Markdown and HTML."""
