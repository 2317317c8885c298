"""Turns a Doxyfile into settings. Runs nothing that the file names."""

from docgen.project.doxyfile.translation import Doxyfile, load_doxyfile

__all__ = ["Doxyfile", "load_doxyfile"]
