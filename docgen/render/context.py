"""What every page is made from."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from jinja2 import Environment

from docgen.config import Settings
from docgen.documentation import Documentation
from docgen.index.code_index import CodeIndex
from docgen.project.tree import Tree
from docgen.render.base_callers import BaseCallers
from docgen.render.environment import environment
from docgen.render.kernel_paths import KernelPaths
from docgen.render.listings import Listings
from docgen.render.passages import SymbolPassages
from docgen.render.public_api import PublicApi
from docgen.render.urls import Urls
from docgen.render.user_names import UserNames


class ExternalSites(Protocol):
    """The names that other projects' sites document. A relative URL starts at this site's root."""

    def url(self, qualified_name: str) -> str | None:
        """Where a name is documented."""

    def links_in(self, text: str, scope: str = "") -> list[tuple[int, int, str]]:
        """The start, end and URL of each such name in the text."""


@dataclass
class Context:
    """One for each build."""

    index: CodeIndex
    docs: Documentation
    urls: Urls
    settings: Settings
    tree: Tree
    title: str
    external: ExternalSites | None = None
    listings: Listings = field(init=False)
    public_api: PublicApi = field(init=False)
    kernel_paths: KernelPaths = field(init=False)
    base_callers: BaseCallers = field(init=False)
    user_names: UserNames = field(init=False)
    passages: SymbolPassages = field(init=False)
    templates: Environment = field(init=False)

    def __post_init__(self) -> None:
        self.listings = Listings(self.index, self.docs, self.urls, self.settings.index_prefixes)
        self.public_api = PublicApi(self.index, self.docs, self.urls)
        self.kernel_paths = KernelPaths(self.index, self.docs)
        self.base_callers = BaseCallers(self.index, self.docs)
        self.user_names = UserNames(self.index, self.docs, self.urls)
        self.passages = SymbolPassages(self.index, self.docs, self.urls)
        self.templates = environment(self.overrides)

    @property
    def overrides(self) -> Path | None:
        """The folder of the user's templates."""
        return self.tree.base / self.settings.templates if self.settings.templates else None
