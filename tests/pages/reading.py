"""Renders a tree's pages without the theme, and reads them as a browser would."""

import posixpath
import zlib
from base64 import b64decode
from html.parser import HTMLParser

from docgen.render.catalog import all_pages, render_page
from docgen.render.context import Context
from docgen.render.urls import Urls

VOID_TAGS = {"br", "hr", "img", "wbr"}


class Node:
    def __init__(self, tag, attributes=()):
        self.tag, self.attributes, self.children = tag, dict(attributes), []

    def all(self, tag=None, class_=None):
        found = []
        for child in self.children:
            if isinstance(child, Node):
                if tag in (None, child.tag) and (class_ is None or class_ in child.attributes.get("class", "").split()):
                    found.append(child)
                found += child.all(tag, class_)
        return found

    def by_id(self, id):
        (found,) = (node for node in self.all() if node.attributes.get("id") == id)
        return found

    @property
    def raw_text(self):
        return "".join(child if isinstance(child, str) else child.raw_text for child in self.children)

    @property
    def text(self):
        return " ".join(self.raw_text.split())

    @property
    def links(self):
        """The first link for each text."""
        return {link.text: link.attributes.get("href") for link in reversed(self.all("a"))}

    @property
    def facts(self):
        return {fact.all("b")[0].text: fact.children[-1].text for fact in self.all(class_="dg-fact")}

    @property
    def labels(self):
        return [label.text for label in self.all(class_="dg-label")]

    def member(self, name, nth=0):
        return [block for block in self.all(class_="dg-member") if block.all("a")[0].text == name][nth]

    def fold(self, title):
        return next(fold for fold in self.all("details") if fold.all("summary")[0].text.startswith(title))

    @property
    def summaries(self):
        """The names that each summary lists, without the inherited ones."""
        titles, title = {}, None
        for node in self.all(class_="dg-page")[0].children:
            if isinstance(node, Node) and node.tag == "h2":
                title = node.text
            elif isinstance(node, Node) and node.attributes.get("class") == "dg-summary":
                titles[title] = node.names
        return titles

    @property
    def names(self):
        return [name.text for name in self.all("a", "dg-name")]


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Node("")]

    def handle_starttag(self, tag, attributes):
        self.open[-1].children.append(node := Node(tag, attributes))
        if tag not in VOID_TAGS:
            self.open.append(node)

    def handle_startendtag(self, tag, attributes):
        self.open[-1].children.append(Node(tag, attributes))

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag

    def handle_data(self, text):
        self.open[-1].children.append(text)


def parse(html):
    parser = _Parser()
    parser.feed(html)
    parser.close()
    (root,) = parser.open
    return root


class Pages:
    """`pages["classes/ns/A"]` is the parsed page at `api/classes/ns/A.html`."""

    def __init__(self, analysis, directory_urls=False, **settings):
        settings = type(analysis.settings)(**settings) if settings else analysis.settings
        self.index = analysis.index
        self.urls = Urls(analysis.index, analysis.docs, settings, directory_urls)
        context = Context(analysis.index, analysis.docs, self.urls, settings, analysis.tree, "Demo", analysis.external)
        rendered = [render_page(context, key) for key in all_pages(context)]
        self.rendered = {page.url: page for page in rendered}
        assert len({url.casefold() for url in self.rendered}) == len(rendered)

    def __getitem__(self, stem):
        return parse(self.rendered[f"api/{stem}.html"].html)

    def __contains__(self, stem):
        return f"api/{stem}.html" in self.rendered

    def faults(self):
        """Links and outline entries that lead nowhere, and ids that a page has twice."""
        nodes = {url: parse(page.html).all() for url, page in self.rendered.items()}
        ids = {url: [node.attributes["id"] for node in own if "id" in node.attributes] for url, own in nodes.items()}
        files = {url for page in self.rendered.values() for url in page.side_files}
        faults = [f"{url}: an id is there twice" for url, own in ids.items() if len(own) != len(set(own))]
        for url, page in self.rendered.items():
            links = [
                node.attributes[name] for node in nodes[url] for name in ("href", "data-src") if name in node.attributes
            ]
            links += [f"#{entry.anchor}" for heading in page.outline for entry in (heading, *heading.children)]
            for link in links:
                target, anchor = resolve(url, link)
                if "://" not in link and target not in files and not (target in ids and anchor in ("", *ids[target])):
                    faults.append(f"{url}: {link}")
        return faults


def resolve(page_url, link):
    path, _, anchor = link.partition("#")
    if not path:
        return page_url, anchor
    return posixpath.normpath(posixpath.join(posixpath.dirname(page_url), path)) + "/" * path.endswith("/"), anchor


def inflated(script):
    """The JSON in a file that a "Show more" button loads."""
    return zlib.decompress(b64decode(script.split(b'"')[1])).decode()
