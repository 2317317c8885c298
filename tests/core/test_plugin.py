import re
import subprocess

import pytest

from tests.support.links import broken_links
from tests.support.programs import run
from tests.support.trees import differences, write_files

CODE = {"src/shapes.py": '"""Shapes."""\nclass Circle:\n    """A round shape."""\n    def area(self): ...\n'}
PAGES = {"docs/index.md": "# Welcome\n\nSee [the API](api/index.md).", "docs/guide/start.md": "# Start\n\n## First"}
CONFIG = """
    site_name: Shapes
    site_url: https://example.org/shapes/
    theme:
      name: material
      features: [navigation.tabs, navigation.footer, navigation.instant]
    plugins:
      - search
      - docgen:
          sources: [src]
"""


def nav_titles(page):
    primary = page.read_text().partition("md-nav--primary")[2].partition("md-sidebar--secondary")[0]
    return re.findall(r'class="?md-(?:ellipsis|nav__link)"?>\s*([^<\s][^<]*?)\s*<', primary)


@pytest.fixture(scope="module")
def project(write_tree):
    root = write_tree(CODE | PAGES | {"mkdocs.yml": CONFIG})
    done = run(root, "mkdocs", "build", "--strict")
    assert done.returncode == 0, done.stderr
    return root


def test_mkdocs_and_docgen_build_the_same_site(project, command):
    assert command(project, "build", "--strict", "-o", "../other").status == 0
    assert differences(project / "site", project.parent / "other") == []


def test_reference_pages_sit_in_the_users_site(project):
    site = project / "site"
    page = site / "api/classes/shapes/Circle/index.html"
    assert broken_links(site) == []
    assert nav_titles(page)[:5] == ["Welcome", "Guide", "Start", "API reference", "Overview"]
    address = "https://example.org/shapes/api/classes/shapes/Circle/"
    assert f'<link rel=canonical href="{address}">' in page.read_text()
    listed = re.findall("<loc>(.*)</loc>", (site / "sitemap.xml").read_text())
    assert address in listed
    assert len(listed) == len(set(listed)) == len(list(site.rglob("index.html")))


def test_gh_deploy_pushes_the_same_site(project, tmp_path):
    def git(*arguments):
        subprocess.run(["git", *arguments], cwd=project, check=True, capture_output=True)

    git("init", "--bare", tmp_path / "remote")
    git("init")
    for setting in (
        ("user.name", "Test"),
        ("user.email", "test@example.org"),
        ("remote.origin.url", tmp_path / "remote"),
    ):
        git("config", *setting)
    done = run(project, "mkdocs", "gh-deploy", "--site-dir", tmp_path / "built", "--message", "Deploy")
    assert done.returncode == 0, done.stderr
    git(
        "clone", "--branch", "gh-pages", "--separate-git-dir", tmp_path / "git", tmp_path / "remote", tmp_path / "pages"
    )
    assert differences(tmp_path / "pages", project / "site") == [".git", ".nojekyll"]


def test_nav_places_the_reference(write_tree, command):
    nav = "    nav: [index.md, Reference: api/index.md, guide/start.md]\n    use_directory_urls: false"
    root = write_tree(CODE | PAGES | {"mkdocs.yml": CONFIG + nav})
    assert command(root, "build", "--strict").status == 0
    titles = nav_titles(root / "site/api/classes/shapes/Circle.html")
    assert (titles[:3], titles[-1]) == (["Welcome", "Reference", "Overview"], "Start")
    assert broken_links(root / "site") == []


@pytest.mark.parametrize("theme", ["", "theme: readthedocs", "theme: mkdocs"])
def test_a_bare_config_and_other_themes_give_a_whole_site(write_tree, command, theme):
    root = write_tree(CODE | {"mkdocs.yml": f"site_name: Shapes\n{theme}"})
    assert command(root, "build", "--strict").status == 0
    assert "A round shape." in (root / "site/api/classes/shapes/Circle/index.html").read_text()
    assert ("md-header" in (root / "site/index.html").read_text()) == (not theme)
    assert broken_links(root / "site") == []


def test_a_generated_home_page_keeps_its_title_in_nav(write_tree, command):
    root = write_tree(CODE | {"mkdocs.yml": "site_name: Shapes\nnav: [index.md]"})
    assert command(root, "build", "--strict").status == 0
    assert nav_titles(root / "site/api/classes/shapes/Circle/index.html")[0] == "Home"


def test_strict_counts_the_warnings_of_both(write_tree, command):
    root = write_tree(CODE | {"mkdocs.yml": CONFIG, "docs/index.md": "[dead](gone.md)"})
    outcome = command(root, "build", "--strict")
    assert (outcome.status, "gone.md" in outcome.err) == (1, True)
    write_files(root, {"docs/index.md": "", "src/bad.py": "def ("})
    done = run(root, "mkdocs", "build", "--strict")
    assert (done.returncode, "src/bad.py:1: error" in done.stderr) == (1, True)


def test_mkdocs_gets_bad_settings_without_a_traceback(write_tree):
    done = run(write_tree(CODE | PAGES | {"mkdocs.yml": CONFIG.replace("[src]", "[gone]")}), "mkdocs", "build")
    assert (done.returncode, "gone does not exist" in done.stderr, "Traceback" in done.stderr) == (1, True, False)
