import json
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

import docgen
from docgen.export.json import schema
from tests.support.expectations import export_json

STORED = Path(__file__).with_name("format-1.json")
"""Written by the first release. It must always load, so never write it again."""
PUBLISHED = Path(__file__).parents[2] / "site_src/export.schema.json"
PROJECT = {
    "shape.hpp": """
        namespace geo {
        /** A shape. See @ref nowhere. */
        struct Shape { virtual int area(int scale = 1) const = 0; };
        struct Square : Shape { int area(int scale) const override { return scale; } };
        #ifdef OLD
        /** @deprecated Use Shape::area. */
        inline int measure(const Shape& shape) { return shape.area(); }
        #endif
        }
        """,
    "shape.cc": '#include "shape.hpp"\nstatic int twice(geo::Shape& shape) { return shape.area(2); }',
    "pkg/__init__.py": "from ._impl import draw",
    "pkg/_impl.py": 'def draw(pen: int = 0):\n    """Draws."""',
}


def test_exports_follow_the_published_schema(analyse):
    assert PUBLISHED.read_bytes() == schema(), "run: docgen export --format schema -o site_src/export.schema.json"
    validator = jsonschema.Draft202012Validator(json.loads(schema()))
    validator.check_schema(validator.schema)
    export = json.loads(export_json(analyse(PROJECT)))
    validator.validate(export)
    validator.validate(json.loads(STORED.read_bytes()))
    del export["references"][0]["to"]
    assert not validator.is_valid(export)


def test_no_field_of_the_first_format_is_lost(analyse):
    stored, now = json.loads(STORED.read_bytes()), json.loads(export_json(analyse(PROJECT)))
    for table in ("symbols", "references", "files", "diagnostics"):
        assert stored[table][0].keys() <= now[table][0].keys()


def test_the_stored_export_answers_queries():
    index = docgen.load(STORED)
    base, override = index.lookup("Shape::area"), index.lookup("Square::area")
    assert base.parameters == (docgen.Parameter("scale", "int", "1"),)
    assert base.locations == (docgen.Location("shape.hpp", 3, "declaration"),)
    assert index.derived(base) == [override]
    assert index.members(index.symbol(base.parent)) == [base]
    assert {index.symbol(use.source).name for use in index.callers(override)} == {"measure", "twice"}
    assert index.path(index.lookup("twice"), override) == [index.lookup("twice"), base, override]
    assert (index.lookup("measure").deprecated, index.lookup("measure").condition) == (True, "defined(OLD)")
    assert (index.lookup("pkg.draw").public, index.lookup("twice").public) == (True, False)
    assert [each.rule for each in index.diagnostics] == ["dead-ref"]
    assert len(index.find("area")) == 2


def test_the_stored_export_is_no_change_from_its_sources(write_tree):
    assert docgen.compare(docgen.load(STORED), docgen.load(write_tree(PROJECT))) == []


def test_the_public_names():
    records = {"Symbol", "Reference", "Location", "Parameter", "File", "Diagnostic", "Change"}
    assert set(docgen.__all__) == {"load", "compare", "Index", "InputError"} | records
    assert all(getattr(docgen, name) for name in docgen.__all__)
    assert not hasattr(docgen, "Settings")


def test_reading_an_export_loads_no_front_end():
    code = f"import docgen, sys; docgen.load({str(STORED)!r}); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"docgen.pipeline", "mkdocs", "jinja2"} & set(modules)


def test_other_saves_and_later_fields_load(tmp_path):
    export = json.loads(STORED.read_bytes())
    export["symbols"][0]["later"] = export["later"] = 1
    path = tmp_path / "EXPORT.JSON"
    path.write_text(json.dumps(export, indent=2), encoding="utf-8-sig", newline="\r\n")
    assert docgen.load(path).symbols == docgen.load(STORED).symbols


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: text.index('"references"')], r"a.json:\d+:1: broken export: Input data was truncated"),
        (lambda text: text.replace('"symbols":[\n', '"symbols":[\n?'), r"a.json:3:1: broken export: JSON is malformed"),
        (lambda text: text.replace('"format":1', '"format":2'), r"a.json: `\$.format` is 2.*upgrade docgen"),
        (
            lambda text: text.replace('"exact":true', '"exact":1'),
            r"a.json: .*got `int` - at `\$.references\[0\].exact`",
        ),
        (lambda text: text.replace('"to":"', '"to":"x'), r"a.json: broken export: `\$.references\[0\]` names"),
        (lambda text: '{"name": "package"}', r"a.json: no docgen export: .*missing required field `format`"),
    ],
)
def test_a_broken_export_names_the_place_and_the_cause(tmp_path, damage, message):
    (tmp_path / "a.json").write_text(damage(STORED.read_text()))
    with pytest.raises(docgen.InputError, match=message):
        docgen.load(tmp_path / "a.json")


def test_urls_are_those_of_the_site_and_sources_are_not_overwritten(write_tree, command):
    root = write_tree({"m.py": "class A: ...", "mkdocs.yml": "site_name: x\nplugins: [docgen]"})
    assert json.loads(command(root, "export").out)["symbols"][1]["url"] == "api/classes/m/A/"
    assert command(root, "export", "-o", "m.py").status == 2
    assert (root / "m.py").read_text() == "class A: ..."


def test_an_export_says_that_it_holds_warnings(write_tree, command):
    root = write_tree({"a.c": "#include <absent.h>\n", "compile_commands.json": "[{},]"})
    outcome = command(root, "export", "-o", "../export.json")
    assert outcome.status == 0
    assert "a.c:1: warning: absent.h was not found" in outcome.err
    assert "(and 1 more in the export)" in outcome.err
