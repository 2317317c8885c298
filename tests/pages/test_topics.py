import pytest

from docgen.model.diagnostics import InputError
from tests.pages.reading import Pages

FILES = {
    "io.h": """\
        /** @mainpage The Manual
         *  Start at @subpage guide. */
        /** @page guide A Guide
         *  @section first First steps
         *  Call read_all(). */
        /** @defgroup io Input and output
         *  Moves bytes.
         *  @{ */
        /// Reads everything. @todo Stream it.
        int read_all(void);
        /** @} */
        struct Port {
          /** @name Wiring
           *  @{ */
          int pin;
          /** @} */
          int speed;
        };
    """
}


@pytest.fixture(scope="module")
def analysis(analyse):
    return analyse(FILES)


def test_main_page_prose_groups_and_lists(analysis):
    pages = Pages(analysis)
    assert pages.faults() == []
    assert pages["index"].all("h1")[0].text == "The Manual"
    assert [heading.title for heading in pages.rendered["api/pages/guide.html"].outline] == ["First steps"]
    assert pages["groups/io"].summaries == {"Functions": ["read_all"]}
    assert pages["classes/Port"].summaries == {"Public Attributes": ["speed"], "Wiring": ["pin"]}
    assert "Stream it." in pages["pages/todo"].text


def test_a_group_documents_its_members_and_their_file_leads_there(analyse):
    pages = Pages(
        analyse({
            "net.hpp": """\
                /** @defgroup net Network
                 *  @{ */
                /// Sends bytes.
                int send(const char *bytes);
                /// How to wait.
                enum class Wait { Block, Poll };
                /// A peer.
                struct Peer { int port; };
                /** @} */
                /** @defgroup other Other */
                #ifdef TRACING
                /** Traces. @ingroup net other */
                #define TRACE(x) send(x)
                #else
                #define TRACE(x)
                #endif
                int loose();
            """
        })
    )  # fmt: skip
    assert pages.faults() == []
    group, file = pages["groups/net"], pages["files/net.hpp"]
    assert "Sends bytes." in group.member("send()").text
    assert group.member("TRACE").facts["Topics"] == "Other"
    assert pages["groups/other"].all(class_="dg-member") == []
    assert [member.all("a")[0].text for member in file.all(class_="dg-member")] == ["loose()"]
    moved = {node.attributes["id"]: node.attributes["data-to"] for node in file.all() if "data-to" in node.attributes}
    assert moved["Wait.Poll"] == "../groups/net.html#Wait.Poll"
    assert (
        moved["send"]
        == file.links["send"]
        == "../groups/net.html#" + group.member("send()").all("h3")[0].attributes["id"]
    )
    assert len(moved) == 7
    assert all(group.by_id(href.partition("#")[2]) for href in moved.values())


def write_template(folder, text):
    (folder / "pages").mkdir()
    (folder / "pages/class.html").write_bytes(text.encode("utf-8-sig"))


def test_an_override_extends_the_template_that_it_hides(analysis, tmp_path):
    write_template(
        tmp_path, '{% extends "docgen/pages/class.html" %}\r\n{% block footer %}<em>{{ page.name }}</em>{% endblock %}'
    )
    page = Pages(analysis, templates=str(tmp_path))["classes/Port"]
    assert page.all("em")[-1].text == "Port"
    assert "Wiring" in page.summaries


@pytest.mark.parametrize(
    ("text", "message"), [("\n{% if %}", r"class\.html:2"), ("{{ page.nope }}", "nope"), ("{{ 1 / 0 }}", "zero")]
)
def test_a_broken_override_is_named(analysis, tmp_path, text, message):
    write_template(tmp_path, text)
    with pytest.raises(InputError, match=message):
        Pages(analysis, templates=str(tmp_path))


def test_an_absent_templates_folder_is_named(analysis):
    with pytest.raises(InputError, match="nowhere does not exist"):
        Pages(analysis, templates="nowhere")
