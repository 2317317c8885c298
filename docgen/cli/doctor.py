"""`docgen doctor`."""

from docgen.cli.options import ConfigFile, Doxyfile, Jobs, NoCache, Paths


def doctor(
    paths: Paths = None,
    config_file: ConfigFile = None,
    doxyfile: Doxyfile = None,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Say what was inferred about the C and C++ code, what is missing, and what became of the comments."""
    from docgen.cli.progress import show_progress
    from docgen.frontends.cpp.checkup import check_up
    from docgen.pipeline import analyse_tree
    from docgen.project.discovery import discover
    from docgen.project.locate import locate
    from docgen.render.urls import Urls
    from docgen.runtime.run import RunOptions, extraction_services, open_cache, open_pool

    project = locate(paths or (), mkdocs_file=config_file, doxyfile=doxyfile)
    tree = discover(project.base, project.settings, project.skip)
    lines = [f"{len(tree.python)} Python files and no C or C++: there are no flags to infer.", ""]
    with show_progress() as progress:
        options = RunOptions(jobs, not no_cache, progress)
        with open_cache(project.cache_folder(), options) as cache, open_pool(project.settings, options) as pool:
            services = extraction_services(pool, cache, options)
            lines = check_up(tree, project.settings, services) if tree.native else lines
            analysis = analyse_tree(tree, project.settings, services)
    urls = Urls(analysis.index, analysis.docs, project.settings, False)
    comments = analysis.docs.count_comments(lambda symbol: urls.symbol(symbol) is not None)
    print("\n".join([*lines, "Comments", f"  {comments}"]))
