"""`docgen serve`."""

from typing import Annotated

import typer

from docgen.cli.options import ConfigFile, Doxyfile, Jobs, NoCache, Paths


def serve(
    paths: Paths = None,
    address: Annotated[
        str | None,
        typer.Option("--dev-addr", "-a", metavar="HOST:PORT", help="Where to listen. Default: 127.0.0.1:8000."),
    ] = None,
    config_file: ConfigFile = None,
    doxyfile: Doxyfile = None,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Serve the site, and refresh the browser whenever a file is saved."""
    from functools import partial

    from docgen.project.locate import locate
    from docgen.runtime.run import RunOptions
    from docgen.site.serve import serve_site

    find_project = partial(locate, paths or (), mkdocs_file=config_file, doxyfile=doxyfile)
    serve_site(find_project, address, RunOptions(jobs, not no_cache))
