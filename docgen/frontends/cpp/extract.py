"""The front end's entry: infer, parse, link. After most edits it does each for a few files only."""

import logging
from pathlib import Path

from msgspec import Struct

from docgen.config import Settings
from docgen.frontends.cpp.environment import environment_flags
from docgen.frontends.cpp.infer.inferences import Inferences
from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.link.difference import Links, LinkSummary
from docgen.frontends.cpp.plan.driver import ParseDriver
from docgen.frontends.cpp.plan.log import Plan
from docgen.frontends.cpp.plan.replay import FarReachingEdit, Replay
from docgen.frontends.cpp.report import languages_of
from docgen.layers.layer import Layer
from docgen.layers.steps import name_of
from docgen.layers.texts import Texts
from docgen.model.extraction import Extraction
from docgen.project.compile_database import load_commands
from docgen.project.tree import Tree
from docgen.runtime.database import Database
from docgen.runtime.digests import input_digest
from docgen.runtime.services import Services

log = logging.getLogger(__name__)


class _Given(Struct):
    """What the plan rests on, beside the text of the documented files."""

    key: str
    rest: Extraction
    """The inputs, and the diagnostics of planning."""
    summary: LinkSummary


def extract_native(
    tree: Tree, settings: Settings, services: Services, database: Database, layer: Layer, texts: Texts
) -> Extraction:
    """Puts the tree's C, C++, CUDA and OpenCL files in `layer`. Gives the inputs and diagnostics of the whole."""
    files = [(file.path, file.language) for file in tree.native]
    key = name_of(str(tree.root), files, load_commands(tree, settings), environment_flags())
    edited = {path: texts.before.get(path, "") for path, _ in files if path in texts.edited}
    given = database.load("native", _Given)
    try:
        if given is None or given.key != key:
            raise FarReachingEdit("the files or their flags are not those of the last build")
        _update(given, edited, tree, settings, services, database, layer)
    except FarReachingEdit as reason:
        log.debug("All files are planned and linked: %s", reason)
        return _extract_all(key, tree, settings, services, database, layer)
    return given.rest


def _extract_all(
    key: str, tree: Tree, settings: Settings, services: Services, database: Database, layer: Layer
) -> Extraction:
    project = NativeSources(tree, settings, services)
    driver = ParseDriver(project, services)
    summary = Links(project, driver, database, layer).link_all(languages_of(project, driver.files))
    sources, library = project.sources, project.toolchain.library
    rest = Extraction(
        diagnostics=[*project.diagnostics, *sources.diagnostics, *driver.diagnostics],
        inputs=sources.inputs() | {library: input_digest(Path(library))},
    )
    database.save("native", _Given(key, rest, summary) if driver.plan else None)
    database.save("inferences", project.inferences())
    database.save("plan", driver.plan)
    return rest


def _update(
    given: _Given,
    edited: dict[str, str],
    tree: Tree,
    settings: Settings,
    services: Services,
    database: Database,
    layer: Layer,
) -> None:
    for path, seen in given.rest.inputs.items():
        if input_digest(tree.root / path) != seen:
            raise FarReachingEdit(f"{path} has changed")
    if not edited:
        return
    if any(each.file in edited and each.line > 1 for each in given.rest.diagnostics):
        raise FarReachingEdit("planning has something to say about an edited file")
    inferences, plan = database.load("inferences", Inferences), database.load("plan", Plan)
    assert inferences and plan
    project = NativeSources(tree, settings, services, inferences)
    replay = Replay(project, inferences, plan, services)
    changed = replay.run(edited)
    if project.sources.diagnostics:
        raise FarReachingEdit("a file could not be read")
    Links(project, replay, database, layer).link_again(changed, given.summary)
    given.rest.inputs |= project.sources.inputs()
    database.save("native", given)
    database.save("plan", plan)
