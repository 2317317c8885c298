"""What the comments say about each symbol, file, group and page, with their names looked up."""

from docgen.documentation.documentation import Documentation

__all__ = ["Documentation"]
