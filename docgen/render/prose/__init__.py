"""A comment's tree as HTML, Markdown or plain text. Makes no URLs: a `PageLinks` does."""

from docgen.render.prose.html import outline, to_html
from docgen.render.prose.markdown import to_markdown
from docgen.render.prose.page_links import PageLinks
from docgen.render.prose.text import to_text

__all__ = ["PageLinks", "outline", "to_html", "to_markdown", "to_text"]
