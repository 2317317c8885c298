import json
from pathlib import Path

import pytest

from docgen.config import Settings
from docgen.model.diagnostics import InputError
from docgen.model.symbols import Language
from docgen.project.compile_database import load_commands
from docgen.project.discovery import discover
from docgen.project.flags import safe_flags


@pytest.fixture
def load(write_tree):
    def load_entries(entries, files=(), place="compile_commands.json", **settings):
        root = write_tree({"src/a.cpp": "", "src/b.c": "", **dict(files)})
        text = entries if isinstance(entries, str) else json.dumps(entries).replace("ROOT", str(root))
        (root / place).parent.mkdir(exist_ok=True)
        (root / place).write_text(text, encoding="utf-8")
        commands, diagnostics = load_commands(discover(root, Settings()), Settings(**settings))
        flags = {path: [word.replace(str(root), "ROOT") for word in it.arguments] for path, it in commands.items()}
        return flags, commands, diagnostics

    return load_entries


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("ccache g++ -I ../inc -DA=1 -U B -std=gnu++17 -Wall -g -c -o a.o", "-IROOT/inc|-DA=1|-UB|-std=gnu++17"),
        (
            'c++ \'-DS="a b"\' -DT=\\"c\\" -isystem /x -iquote .',
            '-DS="a b"|-DT="c"|-isystem/x|-iquoteROOT/build',
        ),
        ("g++ -Wp,-DA,-MD,a.d -MF -Dtrap -mavx2 -mcpu=cortex-a53 -fno-rtti -fipa-pta", "-DA|-mavx2|-fno-rtti"),
        (
            "nvcc -ccbin g++ -gencode arch=compute_80,code=sm_80 -isystem=/cuda --std c++17 -Xcompiler=-fPIC,-DH",
            "-isystem/cuda|-std=c++17|-DH",
        ),
        (
            'C:\\VS\\CL.EXE /nologo /I..\\inc /I "..\\my inc" /DA=1 -DB /std:c++latest /EHsc /Fo:a.obj /c',
            "-fms-extensions|-IROOT/inc|-IROOT/my inc|-DA=1|-DB|-std=c++23",
        ),
    ],
)
def test_each_compilers_flags_become_clangs(load, command, expected):
    flags, _, _ = load([{"directory": "ROOT/build", "file": "../src/a.cpp", "command": f"{command} ../src/a.cpp"}])
    assert flags == {"src/a.cpp": expected.split("|")}


def test_flags_that_load_or_write_are_dropped():
    words = """-Xclang -load -Xclang evil.so -fplugin=evil.so -fpass-plugin=evil.so -MD -MF out.d -o out -save-temps
        -fmodules -fmodules-cache-path=x -ftime-trace --config evil.cfg --config=evil.cfg -B/evil -mllvm -DX @more
        -Xclang -include-pch -Xclang a.pch --serialize-diagnostics a -ivfsoverlay map.yaml -Wp,-MMD,out.d -DKEPT"""
    assert safe_flags(words.split(), Path("/b")) == ("-DKEPT",)


def test_response_files_nest_and_may_be_gone(load):
    files = {"one.rsp": '-DA "-DB=x y"\r\n@two.rsp @gone.rsp', "two.rsp": "-Iinc @one.rsp"}
    flags, _, _ = load([{"directory": ".", "file": "src/a.cpp", "arguments": ["g++", "@one.rsp", "-DC"]}], files)
    assert flags == {"src/a.cpp": ["-DA", "-DB=x y", "-IROOT/inc", "-DC"]}


def test_stale_entries_are_passed_over_and_the_first_of_two_counts(load):
    entries = [("gone.cpp", "g++ -DG"), ("src/a.cpp", "g++ -DFIRST"), ("ROOT/src/a.cpp", "g++ -DSECOND")]
    flags, _, _ = load([{"directory": "ROOT", "file": file, "command": command} for file, command in entries])
    assert flags == {"src/a.cpp": ["-DFIRST"]}


@pytest.mark.parametrize("former", ["/home/ci/project", "C:/Users/me/project", "D:\\a\\project"])
def test_a_database_from_another_checkout_moves_with_the_tree(load, former):
    entry = {"directory": f"{former}/build", "file": f"{former}/src/a.cpp", "arguments": ["c++", f"-I{former}/inc"]}
    assert load([entry], place="build/compile_commands.json")[0] == {"src/a.cpp": ["-IROOT/inc"]}


@pytest.mark.parametrize(
    ("command", "language"),
    [("gcc", None), ("sccache g++-13", Language.CPP), ("gcc -x c++", Language.CPP), ("nvcc -x cu", Language.CUDA)],
)
def test_the_command_may_overrule_the_extension(load, command, language):
    _, commands, _ = load([{"directory": "ROOT", "file": "src/b.c", "command": command}])
    assert commands["src/b.c"].language is language


def test_a_broken_database_is_a_warning_unless_it_was_asked_for(load):
    flags, _, (warning,) = load('[{"file": ')
    assert (flags, warning.file, warning.severity) == ({}, "compile_commands.json", "warning")
    with pytest.raises(InputError, match="no compile database"):
        load("{}", compile_database=".")
    with pytest.raises(InputError, match="does not exist"):
        load([], compile_database="elsewhere.json")


def test_one_broken_entry_costs_only_itself(load):
    entries = [{"file": "src/a.cpp", "command": "g++ '-DA"}, {"file": "src/b.c", "command": "gcc -DB"}]
    flags, _, (note,) = load("\ufeff" + json.dumps(entries))
    assert flags == {"src/b.c": ["-DB"]}
    assert "src/a.cpp" in note.message
