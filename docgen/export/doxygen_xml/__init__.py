"""The XML that Doxygen writes, as Breathe, Exhale and other tools read it."""

from docgen.export.doxygen_xml.compounds import xml_files

__all__ = ["xml_files"]
