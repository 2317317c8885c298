import json
import re

import pytest
from refkernels._cli import main


def test_demo_agrees_with_numpy(capsys):
    assert main(["demo", "--isa", "scalar", "--threads", "1"]) == 0
    output = capsys.readouterr().out
    assert "saturating: [255 200 101]" in output
    differences = [float(number) for number in re.findall(r"at most (\S+)", output)]
    assert len(differences) == 3
    assert max(differences) < 1e-3


def test_profile_prints_both_reports_and_writes_a_trace(capsys, tmp_path):
    trace = tmp_path / "trace.json"
    assert main(["profile", "--batch", "3", "--runs", "4", "--trace", str(trace)]) == 0
    output = capsys.readouterr().out
    assert "  hidden #" in output
    assert "unaccounted, outside layers" in output
    assert [event["name"] for event in json.loads(trace.read_text())["traceEvents"]].count("network") == 4


def test_bench_has_a_row_for_each_case(capsys):
    assert main(["bench", "--rounds", "1", "--sizes", "32", "--threads", "2"]) == 0
    rows = [line.split("|") for line in capsys.readouterr().out.splitlines() if line.startswith("|")][2:]
    cases = [(row[1].strip(), int(row[2])) for row in rows]
    kernels = [(case, threads) for threads in (1, 2) for case in ("add F32 1,000,000", "gemm F32 32")]
    assert cases == [*kernels, ("logged call", 1)]


def test_bad_arguments_are_explained(capsys, tmp_path):
    with pytest.raises(SystemExit):
        main(["profile", "--batch", "0"])
    assert "--batch: must be a whole number from 1" in capsys.readouterr().err
    assert main(["profile", "--trace", str(tmp_path / "missing" / "trace.json")]) == 1
    assert "No such file or directory" in capsys.readouterr().err
