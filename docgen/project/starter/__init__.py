"""The first `mkdocs.yml` of a project."""

from docgen.project.starter.files import Starter, write_starter

__all__ = ["Starter", "write_starter"]
