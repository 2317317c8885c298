"""The reference as plain Markdown files, for GitHub, other site generators and language models."""

from docgen.export.markdown.folder import export_markdown

__all__ = ["export_markdown"]
