import json
import subprocess

import pytest

PROJECT = {
    "include/lib.h": """
        #ifndef LIB_H
        #define LIB_H
        /** Adds. See @ref nowhere.
         *  @param a The first.
         *  @param cuont The second. */
        int add(int a, int count);
        /** Scales. @param factor How much. */
        int scale(int value, int factor);
        int bare();
        /** A box. @tparam T What it holds. */
        template <class T> class Box {
        public:
            Box(const Box&) = delete;
            ~Box();
        private:
            int hidden;
        };
        namespace detail { int helper(); }
        int renamed(int);
        /** Logs. @param format The text. @param ... Its values. */
        void say(const char* format, ...);
        #endif
        """,
    "src/lib.cc": """
        #include "../include/lib.h"
        static int local() { return 0; }
        /** Named only here. @param amount How much. */
        int renamed(int amount) { return amount + local(); }
        """,
    "py/tool.py": '''
        """A tool."""
        def run(path, *, quiet=False):
            """Runs.

            Args:
                path: Where.
                quite: Whether to be quiet.
            """
        def _private(): ...
        class Job:
            """A job.

            Args:
                name: Its name.
            """
            def __init__(self, name): self.name = name
            def start(self): ...
        ''',
    "tests/test_tool.py": "def test_run(): ...",
}


@pytest.fixture(scope="module")
def root(write_tree):
    return write_tree(PROJECT)


def test_findings_read_as_a_compiler_s(root, command):
    outcome = command(root, "check")
    findings, table = outcome.out.split("\n\n")
    assert [line.split(": ")[0] + " " + line.split()[-1] for line in findings.splitlines()] == [
        "include/lib.h:3 [dead-ref]",
        "include/lib.h:5 [wrong-param]",
        "include/lib.h:7 [missing-param]",
        "include/lib.h:9 [undocumented]",
        "py/tool.py:7 [wrong-param]",
        "py/tool.py:17 [undocumented]",
    ]
    assert "include/lib.h:5: error: add has no parameter `cuont`; did you mean `count`? [wrong-param]" in findings
    assert [line.split() for line in table.splitlines()[1:]] == [
        ["include", "5", "6", "83.3%"],
        ["py", "3", "4", "75.0%"],
        ["total", "8", "10", "80.0%"],
    ]
    assert (outcome.status, outcome.err.splitlines()[-1]) == (1, "docgen: failed: 3 errors in the comments")


@pytest.mark.parametrize(("threshold", "status"), [(75, 0), (75.1, 1)])
def test_fail_under_as_json(root, command, threshold, status):
    outcome = command(
        root, "check", "--only", "py", "--ignore", "wrong-param", "--fail-under", threshold, "--format", "json"
    )
    report = json.loads(outcome.out)
    assert outcome.status == status == len(report["failures"])
    assert report["coverage"] == {"folder": ".", "documented": 3, "total": 4, "percent": 75.0}
    assert [(each["rule"], each["line"]) for each in report["findings"]] == [("undocumented", 17)]


def test_sarif_names_each_line_from_the_top_of_the_repository(write_tree, command):
    root = write_tree({"my lib/a.h": "/** See @ref gone. */\nint f();\nint bare();"})
    subprocess.run(["git", "init", "-q"], cwd=root, check=True)
    outcome = command(root / "my lib", "check", "--format", "sarif")
    (run,) = json.loads(outcome.out)["runs"]
    places = [result["locations"][0]["physicalLocation"] for result in run["results"]]
    assert [(place["artifactLocation"]["uri"], place["region"]["startLine"]) for place in places] == [
        ("my%20lib/a.h", 1),
        ("my%20lib/a.h", 3),
    ]
    assert [(each["ruleId"], each["level"]) for each in run["results"]] == [
        ("dead-ref", "error"),
        ("undocumented", "warning"),
    ]
    assert (outcome.status, [rule["id"] for rule in run["tool"]["driver"]["rules"]]) == (
        1,
        ["dead-ref", "undocumented"],
    )


def test_a_misspelt_folder_does_not_pass_as_fully_documented(root, command):
    outcome = command(root, "check", "--only", "inclde")
    assert (outcome.status, "--only inclde: no documented file" in outcome.err) == (2, True)


def test_a_doxyfile_can_ask_the_build_for_the_same_warnings(write_tree, command):
    root = write_tree({"Doxyfile": "WARN_AS_ERROR = YES", "a.py": '"""A."""\ndef f(): ...'})
    outcome = command(root, "build", "--doxyfile", "Doxyfile")
    assert (outcome.status, "a.py:2: warning: function a.f is not documented" in outcome.err) == (1, True)
