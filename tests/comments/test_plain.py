import pytest

from docgen.render.prose import to_text
from tests.comments.reading import html, parse


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("// Sets *a and *b, _c_ <b> @p d.", "<p>Sets *a and *b, _c_ &lt;b&gt; @p d.</p>"),
        ("/* Frees `p`\n * and |q|. */", "<p>Frees <code>p</code> and <code>q</code>.</p>"),
        ("// The size.\n// Default: 4K", "<p>The size.</p><p>Default: 4K</p>"),
        ("// ------\n// ---- Locks ----", "<p>Locks</p>"),
        ("// If:\n// (1) a\n//     b\n// (2) c", "<p>If:</p><ol><li>a b</li><li>c</li></ol>"),
        (
            "// Names:\n//\n//  a - one\n//     more\n//  b - two",
            "<p>Names:</p><ul><li>a - one more</li><li>b - two</li></ul>",
        ),
        (
            "// Form:\n//    a := b\n//      c\n// Done.",
            '<p>Form:</p><div class="highlight"><pre><code>a := b\n  c</code></pre></div><p>Done.</p>',
        ),
    ],
)
def test_layout_counts_and_markup_does_not(comment, expected):
    assert html(comment, "plain") == expected


def test_labelled_lines_are_sections():
    blocks = parse("// Moves on.\n// REQUIRES: Valid() and\n//   the lock\n// Note: slow.\n// TODO(ann): test", "plain")
    assert to_text(blocks) == "Moves on.\nPrecondition:\nValid() and the lock\nNote:\nslow.\nTodo:\ntest"
