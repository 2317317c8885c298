import os
import subprocess

import pytest

from docgen.config import Settings
from docgen.model.diagnostics import InputError
from docgen.model.symbols import Language
from docgen.project.discovery import discover


def found(root, skip=(), **settings):
    tree = discover(root, Settings(**settings), skip)
    return sorted(file.path for file in (*tree.native, *tree.python, *tree.prose))


def test_extensions_count_in_any_letter_case(write_tree):
    names = ["A.CPP", "b.H", "c.c", "d.C", "e.Cu", "my dir/größe.cl", "f.PY", "g.md", "notes.txt", "Makefile"]
    tree = discover(write_tree(dict.fromkeys(names, "")), Settings())
    assert {file.path: file.language for file in tree.native} == {
        "A.CPP": Language.CPP,
        "b.H": None,
        "c.c": Language.C,
        "d.C": Language.CPP,
        "e.Cu": Language.CUDA,
        "my dir/größe.cl": Language.OPENCL,
    }
    assert [file.path for file in (*tree.python, *tree.prose)] == ["f.PY", "g.md"]


def test_settings_add_extensions_and_narrow_names(write_tree):
    root = write_tree({"a.def": "", "b.c": "", "c.h": ""})
    assert found(root, extensions={"DEF": "C++"}, file_patterns=("*.def", "*.H")) == ["a.def", "c.h"]
    with pytest.raises(InputError, match="fortran"):
        found(root, extensions={".f": "fortran"})


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_gitignore_files_nest_and_negate(write_tree, line_end):
    files = dict.fromkeys(["a.c", "a.gen.c", "build/b.c", "src/keep.gen.c", "src/x.gen.c", "src/top.c", "top.c"], "")
    rules = b"\xef\xbb\xbf" + line_end.join([b"build/", b"*.gen.c", b"/top.c", b"!", b"bad\\", b""])
    root = write_tree(files | {".gitignore": rules, "src/.gitignore": "!keep.gen.c"})
    assert found(root) == ["a.c", "src/keep.gen.c", "src/top.c"]


NAMED_AS_ITS_PROGRAM = ["include/tool/a.h", "python/tool/__init__.py", "python/tool/sub/b.py", "src/main.c"]


def test_what_git_tracks_is_not_ignored(write_tree):
    files = [*NAMED_AS_ITS_PROGRAM, "src/tool/c.c"]
    root = write_tree(dict.fromkeys([*files, "src/tool/untracked.c"], "") | {".gitignore": "tool"})
    subprocess.run(["git", "init", "-q"], cwd=root, check=True)
    subprocess.run(["git", "add", "--force", *files], cwd=root, check=True)
    assert found(root) == files


def test_an_archive_keeps_its_packages_and_headers(write_tree):
    files = dict.fromkeys([*NAMED_AS_ITS_PROGRAM, "build/lib/tool/__init__.py"], "")
    assert found(write_tree(files | {".gitignore": "tool\nbuild"})) == NAMED_AS_ITS_PROGRAM


def test_gitignore_above_the_sources_holds_unless_it_ignores_them(write_tree):
    root = write_tree({".git/HEAD": "", ".gitignore": "*.gen.c\nvendor/", "a/b/x.c": "", "a/b/y.gen.c": ""})
    assert found(root / "a/b") == ["x.c"]
    root = write_tree({".git/HEAD": "", ".gitignore": "vendor/", "vendor/z/z.c": ""})
    assert found(root / "vendor") == ["z/z.c"]


def test_exclude_spares_a_file_that_is_named(write_tree):
    root = write_tree(dict.fromkeys(["src/a.c", "src/test/t.c", "src/b.md", "README.md", "src/old.c"], ""))
    assert found(root, sources=("src", "README.md"), exclude=("*.md", "test/", "./src/old.c")) == [
        "README.md",
        "src/a.c",
    ]


def test_sources_and_exclusions_may_lie_above_the_settings(write_tree):
    root = write_tree({"docs/x.txt": "", "src/a.c": "", "src/gen/b.c": ""})
    assert found(root / "docs", sources=("../src",), exclude=("../src/gen",)) == ["src/a.c"]


def test_sites_environments_and_hidden_folders_are_passed_over(write_tree):
    others = ["env/pyvenv.cfg", "env/lib/x.py", "old/.docgen-site", "old/x.c", ".git/x.c", "out/x.c"]
    root = write_tree(dict.fromkeys(["a.c", *others], ""))
    assert found(root, skip=[root / "out"]) == ["a.c"]


def test_links_are_followed_once_and_loops_end(write_tree):
    root = write_tree({"src/a.c": "", "../elsewhere/b.c": ""})
    for name, target in {
        "alias": "src",
        "a_again.c": "src/a.c",
        "src/up": "..",
        "src/above": "../..",
        "outside": "../elsewhere",
        "dangling.c": "nowhere.c",
        "self.c": "self.c",
    }.items():
        (root / name).symlink_to(target)
    assert found(root) == ["outside/b.c", "src/a.c"]


def test_a_package_is_named_from_its_top(write_tree):
    root = write_tree({"pkg/__init__.py": "", "pkg/sub/__init__.py": "", "other.py": ""})
    assert found(root, sources=(str(root / "pkg/sub"),)) == ["pkg/sub/__init__.py"]


def test_files_that_cannot_be_read_as_source_are_reported(write_tree):
    root = write_tree({"ok.c": "", "big.c": b" " * (2 << 20), "wide.c": "int a;".encode("utf-16")})
    os.mkfifo(root / "pipe.h")
    tree = discover(root, Settings(max_file_megabytes=1))
    assert [file.path for file in tree.native] == ["ok.c"]
    assert {item.file: item.message for item in tree.diagnostics} == {
        "big.c": "left out: larger than 1 MB (max_file_megabytes)",
        "pipe.h": "left out: not a regular file",
        "wide.c": "left out: it is UTF-16 or binary; save it as UTF-8",
    }


def notes(root, **settings):
    return {item.file: item.message for item in discover(root, Settings(**settings)).diagnostics}


def test_every_extension_that_doxygen_reads_as_c_or_python_is_read(write_tree):
    names = ["b.ccm", "c.cxxm", "d.ii", "e.i++", "f.c++m", "g.pyw"]
    assert found(write_tree(dict.fromkeys(names, ""))) == names


def test_source_files_that_are_not_read_get_one_note_for_each_language(write_tree):
    names = ["a.c", "b.f90", "c/d.F", "e.rs", "old/f.go", "g.def", "h.png", "LICENSE"]
    root = write_tree(dict.fromkeys(names, ""))
    assert notes(root, exclude=("old",), sources=(".", "g.def")) == {
        "b.f90": "left out, with 1 more: docgen does not read Fortran files",
        "e.rs": "left out: docgen does not read Rust files",
        "g.def": "left out: the setting `extensions` gives `.def` no type",
    }
    assert list(notes(root, file_patterns=("*.c", "*.def", "L*"))) == ["g.def"]


def test_a_link_publishes_only_a_source_file_and_says_so(write_tree):
    root = write_tree(dict.fromkeys(["src/a.c", "../out/secret.txt", "../out/notes.md", "../out/b.hpp", ".env"], ""))
    links = {"x.h": "../../out/secret.txt", "y.h": "../../out/notes.md", "z.py": "../.env", "b.h": "../../out/b.hpp"}
    for name, target in links.items():
        (root / "src" / name).symlink_to(target)
    assert found(root) == ["src/a.c", "src/b.h"]
    assert sorted(notes(root)) == ["src/b.h", "src/x.h", "src/y.h", "src/z.py"]
    assert "`follow_links: false`" in notes(root)["src/b.h"]
    assert "a link to secret.txt" in notes(root)["src/x.h"]
    assert (found(root, follow_links=False), notes(root, follow_links=False)) == (["src/a.c"], {})


def test_exclude_may_be_an_allow_list(write_tree):
    root = write_tree(dict.fromkeys(["a.c", "src/b.h", "src/c.c"], ""))
    assert found(root, exclude=("*", "!*/", "!*.h")) == ["src/b.h"]
    with pytest.raises(InputError, match="bad pattern"):
        found(root, exclude=("a\\",))


def test_pages_alone_are_a_project_if_they_were_asked_for(write_tree):
    root = write_tree({"docs/guide.md": "", "main.rs": ""})
    assert found(root, sources=("docs",)) == ["docs/guide.md"]
    assert found(write_tree({"guide.dox": ""})) == ["guide.dox"]
    with pytest.raises(InputError, match="no C, C"):
        found(root)
