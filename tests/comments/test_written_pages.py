import re

from tests.support.links import broken_links

FILES = {
    "mkdocs.yml": "site_name: Demo\nplugins:\n  - docgen:\n      sources: [src]\n",
    "src/gemm.h": """\
        namespace refk {
        /// Multiplies.
        struct Gemm {
          /// Runs once. {{ 7 * 7 }}
          /// --8<-- "mkdocs.yml"
          void run();
          /// Runs often.
          void run(int times);
        };
        }
    """,
    "docs/index.md": "# Home\n",
    "docs/guide/start.md": """\
        # Start

        Call [the *runner*][refk::Gemm::run(int)] of [`Gemm`][], in [its header][gemm.h].
        Neither m[i][j] nor `[a][b]` nor [this][own] is ours, and [that][refk::Gone] is dead.

        ::: refk::Gemm::run

        ::: refk::Absent

        [own]: https://example.org
    """,
}


def test_links_and_embeds(write_tree, command):
    root = write_tree(FILES)
    outcome = command(root, "build", "--strict")
    page = (root / "site/guide/start/index.html").read_text(encoding="utf-8")
    hrefs = {re.sub("<.*?>", "", text): href for href, text in re.findall(r'<a href="([^"]*)">(.*?)</a>', page)}
    assert hrefs["Gemm"] == "../../api/classes/refk/Gemm/"
    assert hrefs["the runner"].startswith(hrefs["Gemm"] + "#run")
    assert (hrefs["its header"], hrefs["this"]) == ("../../api/files/src/gemm.h/", "https://example.org")
    assert 'Runs once. {{ 7 * 7 }} --8&lt;-- "mkdocs.yml"' in page
    assert "Runs often." in page
    assert broken_links(root / "site") == []
    assert outcome.status == 1
    assert sorted(re.findall(r"docs/guide/start.md:(\d+): .* (\S+)", outcome.out + outcome.err)) == [
        ("4", "refk::Gone"),
        ("8", "refk::Absent"),
    ]
