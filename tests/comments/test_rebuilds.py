import shutil

FILES = {
    "mkdocs.yml": "site_name: Demo\nplugins:\n  - docgen:\n      sources: [src]\n      example_paths: [examples]\n",
    "docs/index.md": "::: copier\n",
    "src/a.h": "/// @copydoc source\n/// See a NewType and @ref part.\n/// @include demo.txt\nvoid copier();\n",
    "src/b.h": "/// Old words.\nvoid source();\n",
    "src/guide.dox": "/** @page guide Guide\n@section part Old title\n*/\n",
    "examples/demo.txt": "old example\n",
}
EDITS = {
    "src/b.h": ("/// New words.\nvoid source();\nstruct NewType {};\n", ">NewType</a>"),
    "src/guide.dox": ("/** @page guide Guide\n@section part New title\n*/\n/** @fn copier\n@todo It. */", "New title"),
    "examples/demo.txt": ("new example\n", "new example"),
}


def test_a_rebuild_follows_what_a_comment_takes_from_elsewhere(write_tree, command):
    def pages():
        return {path: path.read_bytes() for path in (root / "site").rglob("*.html")}

    root = write_tree(FILES)
    command(root, "build", "-j1")
    for path, (text, shown) in EDITS.items():
        (root / path).write_text(text, encoding="utf-8")
        command(root, "build", "-j1")
        for page in ("index.html", "api/files/src/a.h/index.html"):
            assert shown in (root / "site" / page).read_text(encoding="utf-8")
    warm = pages()
    shutil.rmtree(root / "site")
    command(root, "build", "-j1", "--no-cache")
    assert pages() == warm
