"""The reference as plain Markdown files, for GitHub, other site generators and language models."""

from docgen.export.markdown.contents import markdown_files

__all__ = ["markdown_files"]
