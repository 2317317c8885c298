"""Takes out of Material's markup what a site need not repeat in each of its thousands of pages."""

import json
import re

from docgen.runtime.digests import digest
from docgen.site.theme import ASSETS

_STORAGE = re.compile(r"<script>(__md_scope=.*?)</script>", re.DOTALL)
_FOR_SCRIPTS = re.compile(
    r"""<form\ class="md-header__option".*?</form>(?:\s*<script>var\ palette=.*?</script>)?
      | (?:<div\ class="md-dialog"[^>]*><div[^>]*></div></div>\s*)?<script\ id="__config".*?</script>
      | (?<=data-md-component="logo">)<svg.*?</svg>""",
    re.DOTALL | re.VERBOSE,
)
"""The parts that do nothing where scripts do not run, and the theme's stock logo."""
_NEEDLESS = re.compile(
    r"""\s+(?=</?(?:div|nav|ul|li|label|input|header|footer|main|form|head|body|meta|link|svg)\b)
      | (?<=md-nav__item">)\s+ | (?<=md-nav__link">)\s+ | (?<=md-ellipsis">)\s+
      | \s+(?=</span>\s*</(?:a|div)>) | (?<=</span>)\s+(?=</a>) | (?<=<svg)\ xmlns="[^"]*"
      | "search(?:\.result[\w.]+)?":\ "[^"]*",\s
      | <script>var\ target=document[^<]*</script>  # It opens content tabs, and the reference has none.
    """,
    re.VERBOSE,
)
_EMPTY_FOOTER = re.compile(r'<footer class="md-footer">(?:</?div[^>]*>)*</footer>')
_PLAIN_ENTRY = re.compile(r'(class="md-nav__link">)<span class="md-ellipsis">([^<]*)</span>(?=</a>)')
_ROOT = "DocgenRoot"


def minified(html: str, root: str) -> tuple[str, dict[str, bytes]]:
    """The page, and by its URL the script that it now loads, if any. `root` leads to the site's root."""
    html = _PLAIN_ENTRY.sub(r"\1\2", _EMPTY_FOOTER.sub("", _NEEDLESS.sub("", html)))
    if not (storage := _STORAGE.search(html)):
        return html, {}
    base = f'"{root[:-1] or "."}"'
    parts: list[str] = []

    def moved(found: re.Match[str]) -> str:
        if "../" in (part := found[0].replace(f'"base": {base}', f'"base": {_ROOT}')):
            return found[0]
        parts.append(part)
        return f"<script>docgenPart({len(parts) - 1})</script>"

    html = _FOR_SCRIPTS.sub(moved, html)
    script = (
        '{const root=new URL("../../..",document.currentScript.src).href;'
        f'window.docgenPart=n=>document.write({json.dumps(parts)}[n].replace("{_ROOT}",()=>JSON.stringify(root)));'
        f"{storage[1].replace(f'URL({base}', 'URL(root')}}}"
    )
    url = f"{ASSETS}/js/theme.{digest(script)[:6]}.js"
    return html.replace(storage[0], f'<script src="{root}{url}"></script>'), {url: script.encode()}
