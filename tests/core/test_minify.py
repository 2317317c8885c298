from docgen.site.minify import PALETTE_SCRIPT, minified


def test_only_space_that_a_reader_cannot_see_is_dropped():
    html = "<nav>\n  <ul>\n    <li><a>one</a> <b>two</b> three</li>\n  </ul>\n</nav>"
    assert minified(html, "") == ("<nav><ul><li><a>one</a> <b>two</b> three</li></ul></nav>", "")


def test_the_palette_script_moves_to_one_file():
    page, script = minified("<body><script>var palette=1;\nuse(palette)</script></body>", "../")
    assert (page, script) == (
        f'<body><script src="../{PALETTE_SCRIPT}"></script></body>',
        "var palette=1;\nuse(palette)",
    )
