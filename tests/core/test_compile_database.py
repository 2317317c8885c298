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
        (
            "g++ -Wp,-DA,-MD,a.d -MF -Dtrap -mavx2 -mcpu=cortex-a53 -fno-rtti -fipa-pta",
            "-DA|-mavx2|-mcpu=cortex-a53|-fno-rtti",
        ),
        (
            "nvcc -ccbin g++ -gencode arch=compute_80,code=sm_80 -isystem=/cuda --std c++17 -Xcompiler=-fPIC,-DH",
            "-isystem/cuda|-std=c++17|-DH",
        ),
        (
            'C:\\VS\\CL.EXE /nologo /I..\\inc /I "..\\my inc" /DA=1 -DB /std:c++latest /EHsc /Fo:a.obj /c',
            "-fms-extensions|-IROOT/inc|-IROOT/my inc|-DA=1|-DB|-std=c++23",
        ),
        (r"gcc -DAPI=__attribute__\(\(weak\)\) -o tool.exe.o", "-DAPI=__attribute__((weak))"),
        ("gcc '-DSEP=\"a\\tb\"' '-DF(x)=x'", '-DSEP="a\\tb"|-DF(x)=x'),
        (r"gcc -I/opt/my\ libs/inc -o app.exe", "-I/opt/my libs/inc"),
        ("gcc -march=haswell -fopenmp", "-march=haswell|-D_OPENMP=201511"),
        ("g++ -std=c++17 -fcoroutines", "-std=gnu++20|-std=c++20"),
        ("nvcc -DA=1,B=2 -I /x,/y '-DF(a,b)=a' -DL=1\\\\,2", "-DA=1|-DB=2|-I/x|-I/y|-DF(a,b)=a|-DL=1,2"),
        ("gcc -DA=1,B=2", "-DA=1,B=2"),
        ("clang-cl-17 /DA /I/inc", "-fms-extensions|-DA|-I/inc"),
        ("icx-cl /DA", "-fms-extensions|-DA"),
        ("cmake -E env X=1 ccache cl.exe /DA", "-fms-extensions|-DA"),
        (r'cl.exe /I"C:\dir\\" /DA#1 /J /GR-', "-fms-extensions|-I/dir|-DA=1|-funsigned-char|-fno-rtti"),
        ("cl.exe /arch:AVX2 /link /DEBUG", "-fms-extensions|-march=haswell"),
        ("gcc -O -Og -Ofast -std=c9x -std=iso9899:2011", "-O|-Og|-Ofast|-std=c99|-std=c11"),
        ("gcc -I=/x --sysroot=/sdk --include-directory-after=/inc", "-I/sdk/x|--sysroot=/sdk|-idirafter/inc"),
        ("gcc -I/a -I- -I/b --include-barrier-like", "-iquote/a|-I/b"),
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
    flags, _, (note,) = load([{"file": "src/a.cpp", "arguments": ["g++", "@one.rsp", "-DC"]}], files)
    assert "gone.rsp" in note.message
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
    [
        ("gcc", None),
        ("sccache g++-13", Language.CPP),
        ("gcc -x c++", Language.CPP),
        ("nvcc -x cu", Language.CUDA),
        ("cl.exe /Tp src/b.c", Language.CPP),
    ],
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


def test_nvcc_names_several_files_of_options(load):
    entry = {"file": "src/a.cpp", "command": "nvcc --options-file a.rsp,b.rsp"}
    assert load([entry], {"a.rsp": "-DA", "b.rsp": "-DB,C"})[0] == {"src/a.cpp": ["-DA", "-DB", "-DC"]}


def test_response_files_that_multiply_are_refused_with_a_note(load):
    files = {f"{level}.rsp": f"@{level + 1}.rsp " * 9 for level in range(5)} | {"5.rsp": "-DA"}
    flags, _, (note,) = load([{"file": "src/a.cpp", "command": "g++ @0.rsp"}], files)
    assert flags == {}
    assert note.message == "the entry for src/a.cpp is not used: its response files hold more than 8 MB"


def test_the_flags_of_a_unity_build_reach_the_files_that_it_includes(load):
    unity = "build/CMakeFiles/lib.dir/Unity/unity_0_cxx.cxx"
    files = {unity: '/* generated */\n#include "../../../../src/a.cpp"\n'}
    flags, _, notes = load([{"directory": "ROOT", "file": unity, "command": "c++ -DN=3"}], files)
    assert (flags, notes) == ({"src/a.cpp": ["-DN=3"]}, [])
    _, _, (note,) = load([{"directory": "ROOT", "file": unity, "command": "c++ -DN=3"}])
    assert "none of its entries" in note.message


def test_flags_that_clang_cannot_use_here_cost_a_note_and_no_symbol(analyse):
    commands = {
        "refused.cpp": "g++ -fgnu89-inline -fno-rtti",
        "unknown.cpp": "g++ -msse2avx -march=no-such-cpu",
        "sysroot.cpp": "g++ --sysroot=/no/such/sdk",
        "target.cpp": "clang++ --target=powerpc64-ibm-aix7.2",
        "macros.cpp": "g++ -std=c++17 -fopenmp -fcoroutines",
    }
    files = {name: f"#include <cstdlib>\nstd::size_t {name[:-4]}();" for name in commands}
    files["refused.cpp"] += "\n#ifdef __cpp_rtti\n#error a usable flag was lost\n#endif"
    files["macros.cpp"] += "\nstatic_assert(_OPENMP > 0 && __cpp_impl_coroutine > 0);"
    database = json.dumps([{"file": name, "command": command} for name, command in commands.items()])
    index = analyse(files | {"compile_commands.json": database}).index
    assert {symbol.name for symbol in index.symbols()} == {name[:-4] for name in commands}
    assert sorted((item.file, item.severity, item.message.partition(": ")[0]) for item in index.diagnostics) == [
        ("refused.cpp", "note", "read without the flag -fgnu89-inline"),
        ("sysroot.cpp", "note", "read without the flag --sysroot=/no/such/sdk"),
        ("target.cpp", "note", "read without the flag --target=powerpc64-ibm-aix7.2"),
        ("unknown.cpp", "note", "read without the flag -march=no-such-cpu"),
        ("unknown.cpp", "note", "read without the flag -msse2avx"),
    ]


def test_code_that_needs_no_c_library_keeps_its_target(analyse):
    text = '#include <stdint.h>\n_Static_assert(sizeof(void *) == 4, "");\nuint8_t f(void);'
    index = analyse({"a.c": text}, flags=("--target=arm-none-eabi", "-mcpu=cortex-m4")).index
    assert ([symbol.name for symbol in index.symbols()], list(index.diagnostics)) == (["f"], [])
