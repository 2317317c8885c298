"""Takes out of Material's markup what a site need not repeat in each of its thousands of pages."""

import re

from docgen.site.theme import ASSETS

PALETTE_SCRIPT = f"{ASSETS}/js/palette.js"

_PALETTE = re.compile(r"<script>(var palette=.*?)</script>", re.DOTALL)
_NEEDLESS = re.compile(
    r"""\s+(?=</?(?:div|nav|ul|li|label|input|header|footer|main|form|head|body|meta|link|svg)\b)
      | (?<=md-nav__item">)\s+ | (?<=md-nav__link">)\s+ | (?<=md-ellipsis">)\s+
      | \s+(?=</span>\s*</(?:a|div)>) | (?<=</span>)\s+(?=</a>) | (?<=<svg)\ xmlns="[^"]*"
      | "search(?:\.result[\w.]+)?":\ "[^"]*",\ """,
    re.VERBOSE,
)


def minified(html: str, root: str) -> tuple[str, str]:
    """The page, and the script that it now loads from `PALETTE_SCRIPT`, if any. `root` leads to the site's root."""
    palette = _PALETTE.search(html)
    if palette:
        html = html.replace(palette[0], f'<script src="{root}{PALETTE_SCRIPT}"></script>')
    return _NEEDLESS.sub("", html), palette[1] if palette else ""
