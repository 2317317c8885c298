"""`make test` on systems that lack packages. PATH holds only stand-ins, so nothing is really installed."""

import shutil
import subprocess
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
PRESENT = ("git", "chromium", "doxygen", "cmake", "ninja", "ls")


@pytest.fixture
def system(tmp_path):
    """`system(name=script, ...)` runs `make test` where doctest's header is absent, and gives the result and a log."""
    programs, log, checkout = tmp_path / "bin", tmp_path / "log", tmp_path / "checkout"
    programs.mkdir()
    log.touch()
    (tmp_path / "Python.h").touch()
    shutil.copytree(CHECKOUT / "scripts", checkout / "scripts")
    for name in ("Makefile", "apt-packages.txt"):
        shutil.copy(CHECKOUT / name, checkout)
    for name in ("bash", "env"):
        (programs / name).symlink_to(shutil.which(name))

    def make_test(**scripts):
        usual = dict.fromkeys(PRESENT, "") | {
            "c++": "read -r line; [[ $line != *doctest* ]]",
            "python3": f"echo {tmp_path}",
            "sudo": '"$@"',
            "sub-make": f'echo "make $*" >> {log}',
        }
        for name, script in (usual | scripts).items():
            (programs / name).write_text(f"#!/usr/bin/env bash\n{script}\n".replace("LOG", str(log)))
            (programs / name).chmod(0o755)
        command = [shutil.which("make"), "test", "MAKE=sub-make"]
        done = subprocess.run(command, cwd=checkout, env={"PATH": str(programs)}, capture_output=True, text=True)
        return done, log.read_text().splitlines()

    return make_test


def test_what_is_missing_and_nothing_else_is_installed_before_any_test_runs(system):
    done, log = system(**{"apt-get": 'echo "apt-get $1 ${*:5}" >> LOG'})
    assert done.returncode == 0, done.stderr
    assert log == ["apt-get update ", "apt-get install doctest-dev", "make test-docgen", "make test-kernels"]


@pytest.mark.parametrize("scripts", [{}, {"apt-get": "exit 100"}], ids=["no apt", "apt refuses"])
def test_where_nothing_can_be_installed_the_package_is_named_at_once(system, scripts):
    done, log = system(**scripts)
    assert done.returncode != 0
    assert "and run make again: doctest-dev\n" in done.stderr
    assert log == []


def test_a_complete_system_is_left_alone(system):
    _, log = system(**{"c++": "", "apt-get": "echo apt-get >> LOG"})
    assert log == ["make test-docgen", "make test-kernels"]
