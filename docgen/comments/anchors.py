"""Names for places inside a page."""

import re

LABEL = re.compile(r"\{#([\w-]+)\}[ #]*$", re.MULTILINE)
"""What follows a Markdown heading to name it."""


def anchor_for(label: str) -> str:
    """An `id` from an author's label. The theme's own ids start with `_`, so no label can take one's place."""
    return re.sub(r"[^\w.:-]", "-", label).lstrip("_")


def slug(title: str) -> str:
    """The anchor that GitHub gives a heading, since that is what a README's links name."""
    return anchor_for(re.sub(r"[^\w -]", "", title.strip().lower())) or "section"
