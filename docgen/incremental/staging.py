"""Sets the results of jobs in the theme's layouts, and stages their files."""

from collections import defaultdict
from collections.abc import Mapping

from docgen.incremental.archive import Result, unpack
from docgen.incremental.shared_files import MERGERS, SEARCH_INDEX
from docgen.incremental.state import ANY_PAGE, HostSite, Product, State, file_of
from docgen.output.folder import Output
from docgen.runtime.digests import digest
from docgen.runtime.services import Store


class Stager:
    """A file of the host site goes before one of the reference."""

    def __init__(self, output: Output, host: HostSite, last: State, store: Store) -> None:
        self._output, self._store, self._layouts = output, store, host.layouts
        self._taken, self._shared = frozenset(host.files), host.shared
        untouched = output.present.items() & last.stamps.items()
        self._in_place = {name for name, _ in untouched}.difference(last.host.files) | self._taken
        self._in_place -= {name for name, _ in host.shared.items() ^ last.host.shared.items()}
        self._new_layouts = {url for url, layout in host.layouts.items() if layout != last.host.layouts.get(url)}
        self._new_layouts |= last.host.layouts.keys() - host.layouts.keys()

    def add(self, archive: bytes, *, keep: bool) -> dict[str, Product]:
        """Stage what a worker has rendered. `keep` puts it in the cache too."""
        key = digest(archive)
        if keep:
            self._store.put(key, archive)
        return {job: self._stage(key, result) for job, result in unpack(archive).items()}

    def restore(self, products: Mapping[str, Product]) -> dict[str, Product]:
        """Stage from the cache those that the site lacks, or has in another layout. Gives all but those it has lost."""
        restored = dict(products)
        wanted = defaultdict(list)
        for job, product in products.items():
            if not self._in_place.issuperset(product.files) or (self._new_layouts and self._needs_layout(product.url)):
                wanted[product.archive].append(job)
        for key, jobs in wanted.items():
            archive = self._store.get(key)
            results = unpack(archive) if archive else {}
            for job in jobs:
                if job in results:
                    self._stage(key, results[job])
                else:
                    del restored[job]
        return restored

    def _needs_layout(self, url: str | None) -> bool:
        if url is None:
            return False
        return url in self._new_layouts or (url not in self._layouts and ANY_PAGE in self._new_layouts)

    def _stage(self, archive: str, result: Result) -> Product:
        files = result.files
        if page := result.page:
            files = {file_of(page.url): self._layouts.get(page.url, self._layouts[ANY_PAGE]).fill(page), **files}
        for name, content in files.items():
            if name in self._shared:
                self._output.stage(name, MERGERS[name](self._shared[name], content))
            elif name not in self._taken and name != SEARCH_INDEX:
                self._output.stage(name, content)
        return Product(archive, list(files), result.diagnostics, page.url if page else None, result.comments)
