import os
import random
import re
import shutil
from dataclasses import replace
from unittest.mock import Mock

import pytest
from msgspec import structs

from docgen.config import Settings
from docgen.incremental import rendering
from docgen.incremental.jobs import ReferenceSite
from docgen.incremental.memory import Memory
from docgen.pipeline import analyse_project
from docgen.project.locate import CACHE_VARIABLE, Project
from docgen.runtime.run import RunOptions
from docgen.site.driver import build_site
from tests.support.sample import SHAPES
from tests.support.trees import differences, read_files, write_files


class Workspace:
    """A tree that is edited and built again and again."""

    def __init__(self, root, pool):
        self.project = Project(root, Settings(), "Shapes")
        self.root, self.site, self.pool = root, root.parent / "warm", pool
        self.jobs, self.options, self.memory = [], RunOptions(), None

    def submit(self, function, *arguments, **named):
        self.jobs.append(function)
        return type(self.pool).submit(self.pool, function, *arguments, **named)

    def build(self):
        self.jobs.clear()
        self.pool.submit = self.submit
        try:
            return build_site(self.project, self.site, self.options, self.pool)
        finally:
            del self.pool.submit

    def assert_as_if_cold(self, step=""):
        warm = self.build()
        cold = build_site(self.project, self.root.parent / "cold", RunOptions(jobs=1, cache=False), self.pool)
        assert differences(self.site, cold.output) == [], step
        assert (warm.diagnostics, warm.counts) == (cold.diagnostics, cold.counts), step
        if self.memory:
            served = build_site(self.project, self.root.parent / "served", RunOptions(), self.pool, self.memory)
            assert (differences(served.output, cold.output), served.diagnostics) == ([], cold.diagnostics), step

    def substitute(self, old, new):
        for path in self.sources():
            path.write_text(path.read_text().replace(old, new))

    def sources(self, pattern="*.*"):
        return sorted(path for path in self.root.rglob(pattern) if path.suffix != ".svg")

    def change_settings(self, **changes):
        self.project = replace(self.project, settings=structs.replace(self.project.settings, **changes))


@pytest.fixture
def work(write_tree, pool, monkeypatch, tmp_path):
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "cache"))
    return Workspace(write_tree(SHAPES), pool)


def append(path, text):
    path.write_text(path.read_text() + text)


def shift_lines(work, pick):
    path = pick.choice(work.sources())
    path.write_text("\n" + path.read_text())


def add_overload(work, pick):
    number = pick.randrange(99)
    function = f"/** @todo {number} */\ndouble square(char (&)[{number + 1}]) {{ return square(1.); }}"
    append(pick.choice(work.sources("*.cpp")), f"namespace shapes {{\n{function}\n}}\n")


def add_class(work, pick):
    name = pick.choice(["circle", "Ring", "Disc"])  # The first differs from another in letter case alone.
    text = f'#include "shapes/circle.h"\nnamespace shapes {{ struct {name} : Circle {{ double area() const; }}; }}\n'
    write_files(work.root, {f"src/{name}_kind.h": text})


def reword_comments(work, pick):
    work.substitute(pick.choice(["The area.", "A round", "One line", "Geometry"]), f"Text {pick.randrange(99)}.")


def rename_symbol(work, pick):
    name = pick.choice(["square(", "Circle", "line("])
    work.substitute(name, f"new_{name}")


def rename_file(work, pick):
    path = pick.choice(work.sources())
    path.rename(path.with_stem(f"{path.stem}_moved"))


def delete_file(work, pick):
    pick.choice([*work.sources("*.h"), *work.sources("*.md"), *work.sources("*.py")]).unlink()


def shadow_header(work, pick):
    write_files(work.root, {"src/shapes/shape.h": "namespace shapes { struct Shape {}; float square(float); }\n"})


def change_python_call(work, pick):
    write_files(
        work.root, {"tools/extra.py": f"from report import *\ndef extra():\n    {pick.choice(['line', 'main'])}()"}
    )


def change_picture(work, pick):
    picture = f'<svg xmlns="http://www.w3.org/2000/svg" width="{pick.randrange(99)}"/>'
    write_files(work.root, {"guide.md": "# Guide\n\n![A picture](picture.svg)\n", "picture.svg": picture})


def change_setting(work, pick):
    changes = [{"private_members": True}, {"defines": ("area=size",)}, {"graphs": False}, {"exclude": ("tools",)}]
    work.change_settings(**pick.choice(changes))


def damage_site(work, pick):
    pages = sorted(work.site.rglob("*.html"))
    pick.choice(pages).write_text("changed by hand")
    pick.choice(pages).unlink()


EDITS = [
    *(shift_lines, add_overload, add_class, reword_comments, rename_symbol, rename_file, delete_file),
    *(shadow_header, change_python_call, change_picture, change_picture, change_setting, damage_site),
]


@pytest.mark.parametrize("seed", range(1))
def test_a_warm_site_equals_a_cold_one(work, seed):
    pick = random.Random(seed)
    work.memory = Memory()
    work.assert_as_if_cold()
    for edit in pick.sample(EDITS, len(EDITS)):
        edit(work, pick)
        work.assert_as_if_cold(edit.__name__)


def test_only_what_an_edit_reaches_is_done_again(work):
    cold = work.build()
    cold_jobs = len(work.jobs)
    unchanged = work.build()
    assert (work.jobs, unchanged.rendered, unchanged.written, unchanged.counts) == ([], 0, 0, cold.counts)

    before = {path: (path.stat().st_mtime_ns, path.read_bytes()) for path in work.site.rglob("*.*") if path.is_file()}
    work.substitute("side * side", "side * 1 * side")
    warm = work.build()
    assert 0 < len(work.jobs) < cold_jobs
    assert 0 < warm.rendered < cold.rendered / 4
    written = [path for path, (time, _) in before.items() if path.stat().st_mtime_ns != time]
    assert written == [path for path, (_, content) in before.items() if path.read_bytes() != content]
    assert work.site / "api/source/src/square.cpp.html" in written


def test_lines_that_move_leave_the_site_wide_data_and_the_pages_of_users_alone(work, monkeypatch):
    write_files(
        work.root,
        {"src/all.cpp": '#include "shapes/circle.h"\nnamespace { double all(shapes::Circle c) { return c.area(); } }'},
    )
    work.build()
    rendered, render = [], rendering.render

    def noted(jobs, *others):
        rendered.extend(job.name for job in jobs)
        return render(jobs, *others)

    monkeypatch.setattr(rendering, "render", noted)
    header = work.root / "include/shapes/circle.h"
    header.write_text("\n" + header.read_text())
    work.build()
    assert "page source include/shapes/circle.h" in rendered
    assert not [
        name
        for name in rendered
        if name.startswith(
            ("inventory", "data comments", "data members", "data tree", "page index", "page file src/all.cpp")
        )
    ]


def test_the_cache_serves_a_fresh_clone(work, tmp_path, pool):
    work.build()
    clone = Workspace(shutil.copytree(work.root, tmp_path / "clone/project", copy_function=shutil.copyfile), pool)
    clone.site = tmp_path / "clone/public"
    assert clone.build().rendered == 0
    assert (clone.jobs, differences(clone.site, work.site)) == ([], [])
    clone.substitute("side * side", "side * 1 * side")
    clone.build()
    assert len(read_files(clone.site)) == len(read_files(work.site))
    assert "<var>1</var>" in (clone.site / "api/source/src/square.cpp.html").read_text()


@pytest.mark.parametrize("folder", ["../vendor", "{root}/vendor"])
def test_a_clone_reads_the_outside_headers_that_its_settings_lead_to(work, tmp_path, pool, folder):
    folder, first = folder.format(root=work.root), {"vendor/switch.h": "#define NAME first\n"}
    write_files(work.root, {"src/use.cpp": '#include "switch.h"\nint NAME;'} | first)
    write_files(work.root.parent, first)
    work.change_settings(sources=("src",), include_paths=(folder,))
    work.build()
    clone = Workspace(shutil.copytree(work.root, tmp_path / "clone/project"), pool)
    clone.change_settings(sources=("src",), include_paths=(folder,))
    write_files(clone.root / folder, {"switch.h": "#define NAME second\n"})
    clone.build()
    assert re.search('id="?second', (clone.site / "api/files/src/use.cpp.html").read_text())


def test_a_clone_shows_its_own_pictures(work, tmp_path, pool):
    change_picture(work, random.Random(0))
    work.build()
    clone = Workspace(shutil.copytree(work.root, tmp_path / "clone/project"), pool)
    write_files(clone.root, {"picture.svg": "<svg/>"})
    clone.assert_as_if_cold()


def test_a_deleted_site_is_copied_from_the_cache(work):
    work.build()
    before = read_files(work.site)
    shutil.rmtree(work.site)
    assert (work.build().rendered, work.jobs, read_files(work.site)) == (0, [], before)


@pytest.mark.parametrize(
    ("name", "draft"), [("tools/report.py", "def line(): ...\n"), ("mine/pages/source.html", "A draft")]
)
def test_a_save_during_rendering_that_is_undone_leaves_no_trace(work, monkeypatch, name, draft):
    write_files(work.root, {"mine/pages/source.html": '{% extends "docgen/pages/source.html" %}'})
    work.change_settings(templates="mine")
    text, jobs = (work.root / name).read_text(), ReferenceSite.jobs
    with monkeypatch.context() as patch:
        patch.setattr(ReferenceSite, "jobs", lambda self: write_files(work.root, {name: draft}) and jobs(self))
        work.build()
    (work.root / name).write_text(text)
    work.assert_as_if_cold()


def test_edits_that_an_export_or_a_failed_build_saw_first_reach_the_site(work, monkeypatch):
    work.build()
    work.substitute("A round", "A curved")
    analyse_project(work.project, RunOptions())
    work.assert_as_if_cold("export")
    work.substitute("square(", "squared(")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(rendering, "render", Mock(side_effect=KeyboardInterrupt))
        work.build()
    work.substitute("The area.", "Its area.")
    work.assert_as_if_cold("interrupted")


def test_two_output_folders_take_turns(work):
    folders = [work.site, work.site.with_name("second")]
    for turn, edit in enumerate([reword_comments, add_overload, shift_lines, rename_symbol]):
        edit(work, random.Random(turn))
        work.site = folders[turn % 2]
        work.assert_as_if_cold(edit.__name__)


def test_saving_memory_changes_no_page_and_loses_no_read(work, monkeypatch):
    limits = {"runtime.run.FORK_MEGABYTES": -1, "runtime.tracking.MANY_RESULTS": 3, "runtime.ledger.MANY_READS": 3}
    for edit in (shift_lines, reword_comments, add_overload, rename_symbol):
        edit(work, random.Random(0))
        with monkeypatch.context() as patch:
            for name, value in (limits | {"layers.layer.BYTES_PER_GENERATION": 2000}).items():
                patch.setattr(f"docgen.{name}", value)
            assert work.build().rendered > 0
        work.assert_as_if_cold(edit.__name__)


def test_workers_that_are_no_forks_give_the_same_site(work, monkeypatch):
    work.options = RunOptions(fork=False)
    for edit in (lambda *_: None, rename_symbol):
        edit(work, random.Random(0))
        with monkeypatch.context() as patch:
            patch.delattr(os, "fork")
            assert work.build().rendered > 0
        work.assert_as_if_cold()


def test_a_header_outside_the_sources_counts(work):
    write_files(work.root, {"vendor/switch.h": "#define NAME first\n", "src/use.cpp": '#include "switch.h"\nint NAME;'})
    work.change_settings(sources=("src",), include_paths=("vendor",))
    work.build()
    write_files(work.root, {"vendor/switch.h": "#define NAME second\n"})
    work.assert_as_if_cold()
    assert "id=second" in (work.site / "api/files/src/use.cpp.html").read_text()


def test_a_damaged_cache_is_made_again_and_holds_no_pickles(work, tmp_path):
    work.build()
    pick = random.Random(1)
    for name, content in read_files(tmp_path / "cache").items():
        assert content[4:6] not in (b"\x80\x04", b"\x80\x05")
        (tmp_path / "cache" / name).write_bytes(pick.choice([b"", content[: len(content) // 2], content[::-1]]))
    work.substitute("A round", "A curved")
    work.assert_as_if_cold()
