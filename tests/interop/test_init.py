import yaml

from docgen.project.doxyfile import load_doxyfile
from docgen.project.locate import locate
from tests.support.trees import read_files

DOXYFILE = r"""
    PROJECT_NAME = "Lib: the \"best\""
    PROJECT_NUMBER = 1.10
    PROJECT_LOGO = docs/logo.svg
    INPUT = src docs/guide.dox
    FILE_PATTERNS = *.py *.dox
    EXCLUDE_PATTERNS = */gen/*
    ALIASES = "note{1}=@par \1: # ^^"
    PREDEFINED = "F(x)=x" protected=private
    HTML_FILE_EXTENSION = .xhtml
    GENERATE_LATEX = YES
    """
PROJECT = {
    "docs/Doxyfile": DOXYFILE,
    "docs/logo.svg": "<svg xmlns='http://www.w3.org/2000/svg'/>",
    "docs/guide.dox": "/** @page guide The guide */",
    "src/lib.py": "def f(): ...",
}


def test_from_a_doxyfile_the_settings_are_the_same_and_the_site_builds(write_tree, command):
    root = write_tree(PROJECT)
    assert command(root, "init", "--doxyfile", "docs/Doxyfile").status == 0
    project = locate(mkdocs_file=root / "mkdocs.yml")
    assert project.settings == load_doxyfile(root / "docs/Doxyfile").settings
    assert project.name == 'Lib: the "best" 1.10'
    text = (root / "mkdocs.yml").read_text()
    assert "# Doxyfile:1: these keys have no effect: GENERATE_LATEX" in text
    assert "left out protected=private" in text
    assert command(root, "build").status == 0
    assert {"logo.svg", "guide.xhtml", "api/pages/guide/index.html"} <= read_files(root / "site").keys()
    assert not (root / "site/Doxyfile").exists()


def test_from_a_look_at_the_tree(write_tree, command):
    names = ["include/a.h", "src/a.c", "src/third_party/z.c", "vendor/y.c", "setup.py", "README.md", "docs/index.md"]
    root = write_tree(dict.fromkeys(names, "") | {"CMakeLists.txt": "PROJECT (Widgets C)", "Doxyfile": ""})
    outcome = command(root, "init")
    content = yaml.safe_load((root / "mkdocs.yml").read_text())
    assert (content["site_name"], content["docs_dir"]) == ("Widgets", "docs")
    assert content["plugins"][0]["docgen"] == {
        "sources": ["include", "src", "README.md"],
        "exclude": ["/src/third_party/"],
        "main_page": "README.md",
    }
    assert "docgen init --doxyfile Doxyfile" in outcome.out


def test_nothing_is_overwritten(write_tree, command):
    root = write_tree(PROJECT | {"mkdocs.yaml": "site_name: Mine"})
    before = read_files(root)
    for arguments in ([], ["--doxyfile", "docs/Doxyfile"]):
        outcome = command(root, "init", *arguments)
        assert (outcome.status, "mkdocs.yaml exists" in outcome.err) == (2, True)
    assert read_files(root) == before
