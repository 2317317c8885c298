import re
from pathlib import Path

import pytest

from tests.support.links import broken_links, outside_requests
from tests.support.sample import SHAPES
from tests.support.trees import differences, read_files, write_files


@pytest.fixture(scope="module")
def site(build):
    return build(SHAPES)


def test_a_site_without_settings_is_whole_and_opens_from_disk(site):
    assert broken_links(site) == []
    assert outside_requests(site) == []
    page = (site / "api/classes/shapes/Circle.html").read_text()
    assert "A round shape." in page
    assert 'href="../../../assets/docgen/css/docgen.css"' in page
    assert not re.search(r'href="?(/|[^":> ]*/["> ])', page)


def test_no_slot_of_the_shell_is_left(site):
    slot = re.compile(rb"docgen[a-z]+slot|docgen-shell", re.IGNORECASE)
    assert [name for name, content in read_files(site).items() if slot.search(name.encode() + content)] == []


def test_the_link_checker_finds_dead_files_and_anchors(tmp_path):
    links = '<a href="b/#here"></a><a href="b/#gone"></a><img src="c.png"><a href="https://example.org/x"></a>'
    write_files(tmp_path, {"a.html": links, "b/index.html": '<p id="here"><a href="../a.html">'})
    assert broken_links(tmp_path) == ["a.html: b/#gone", "a.html: c.png"]


def test_the_command_sums_up_and_touches_only_its_output(write_tree, command, site):
    root = write_tree(SHAPES)
    before = read_files(root)
    outcome = command(root, "build", ".", "--strict", "--jobs", "1", "--no-cache")
    assert outcome.status == 0, outcome.err
    assert re.match(r"5 files, \d+ symbols, \d+ references, \d+ pages\n0 unresolved names\n", outcome.out)
    assert str(root / "site/index.html") in outcome.out
    assert {name: content for name, content in read_files(root).items() if not name.startswith("site/")} == before
    assert differences(root / "site", site) == []


def test_errors_in_the_code_are_folded_and_fail_only_a_strict_build(write_tree, command):
    root = write_tree({f"{name}.py": "def broken(:\n" for name in "abc"} | {"good.py": "def fine(): ..."})
    outcome = command(root, "build")
    assert outcome.status == 0
    assert re.findall(r"^(\S+): error: .*\(and at (\d) more places\)$", outcome.err, re.MULTILINE) == [("a.py:1", "2")]
    assert (root / "site/api/modules/good.html").exists()
    strict = command(root, "build", "--strict", "--verbose")
    assert (strict.status, strict.err.count(": error: ")) == (1, 3)


def test_a_folders_name_stays_text(tmp_path, build):
    site = build(write_files(tmp_path / '<img src=x> & "co"', {"a.py": ""}))
    assert "<img src=x>" not in (site / "index.html").read_text()
    assert "<h1>&lt;img src=x&gt; &amp; " in (site / "index.html").read_text()


def test_a_page_that_fails_costs_only_itself(write_tree, command, monkeypatch):
    from docgen.incremental import jobs

    render_page = jobs.render_page
    root = write_tree({"a.py": "", "b.py": ""})
    with monkeypatch.context() as patch:
        patch.setattr(
            jobs, "render_page", lambda context, key: 1 / 0 if key == ("source", "a.py") else render_page(context, key)
        )
        assert "a.py:1: error: docgen failed at page source a.py: ZeroDivisionError" in command(root, "build").err
    assert [path.name for path in (root / "site/api/source").glob("*.html")] == ["b.py.html"]
    assert command(root, "build", "--strict").status == 0
    assert (root / "site/api/source/a.py.html").exists()


ENTRY = "site_name: X\nplugins:\n  - docgen:\n      "


@pytest.mark.parametrize(
    ("files", "arguments", "cause"),
    [
        ({}, ["nowhere"], "nowhere does not exist"),
        ({"empty/notes.txt": ""}, ["empty"], "no C, C++, CUDA, OpenCL or Python files"),
        ({"mkdocs.yml": ENTRY + "exlude: [x]"}, [], "did you mean `exclude`?"),
        ({"mkdocs.yml": ENTRY + "private_members: perhaps"}, [], "`private_members` is wrong"),
        ({"mkdocs.yml": "plugins:\n  - docgen:\n    sources: [.]"}, [], "`sources` stands level with `docgen:`"),
        ({"mkdocs.yml": ENTRY + "graphs: [pie]"}, [], "use some of "),
        ({"mkdocs.yml": ENTRY + "max_unit_seconds: 0"}, [], "`max_unit_seconds` is wrong"),
        ({"mkdocs.yml": ENTRY + "sources: [gone]"}, [], "gone does not exist"),
        ({"mkdocs.yml": ENTRY + "templates: gone"}, [], "gone does not exist"),
        ({"mkdocs.yml": ENTRY + "sources: [a\nnav: x"}, [], "mkdocs.yml:5: broken YAML"),
        ({"mkdocs.yml": b"site_name: caf\xe9"}, [], "UTF-8"),
        ({"mkdocs.yml": "- a list"}, [], "no mapping"),
        ({"mkdocs.yml": "INHERIT: mkdocs.yml"}, [], "inherits from itself"),
        ({"mkdocs.yml": "site_name: X\ntheme: nonesuch"}, [], "nonesuch"),
        ({"mkdocs.yml": "site_name: X\nplugins: [nonesuch]"}, [], "nonesuch"),
        ({"mkdocs.yml": "site_name: X\nextra:\n  a: !!python/name:no.such"}, [], "MkDocs"),
        ({}, ["-f", "other.yml"], "cannot read"),
        ({"notes/todo.txt": "mine"}, ["-o", "notes"], "is no site"),
        ({"notes": "mine"}, ["-o", "notes"], "is a file"),
        ({"notes": "mine"}, ["-o", "notes/site"], "notes"),
        ({".docgen-site": ""}, ["-o", "."], "holds the files to document"),
    ],
)
def test_bad_input_gets_one_line_and_loses_nothing(write_tree, command, files, arguments, cause):
    root = write_tree({"a.py": "", **files})
    before = read_files(root)
    outcome = command(root, "build", *arguments)
    assert outcome.status == 2
    assert cause in outcome.err.splitlines()[-1]
    assert outcome.err.count("docgen: ") == 1
    assert read_files(root) == before


def test_a_mkdocs_file_without_a_docgen_entry_is_not_run_for_a_path(write_tree, command):
    root = write_tree({"a.py": "", "mkdocs.yml": "site_name: X\nhooks: [hook.py]", "hook.py": "open('ran', 'w')"})
    assert command(root, "build", ".").status == 0
    assert not (root / "ran").exists()


def test_docgen_documents_itself_strictly(command, tmp_path):
    outcome = command(Path(__file__).parents[2], "build", "docgen", "--strict", "-o", tmp_path / "site")
    assert outcome.status == 0, outcome.err
    assert broken_links(tmp_path / "site") == []
