import json
import re

import numpy as np
import pytest
import refkernels

X = np.ones((4, 784), np.float32)


def outline(record):
    return [re.sub(r"( #\d+)? +[\d.]+ us$", "", line) for line in record.tree().splitlines()]


def test_tree_nests_layers_and_kernels_and_packs_only_once():
    network = refkernels.Network.random(context=refkernels.Context(isa="scalar"))
    with refkernels.profile() as first:
        network.forward(X)
    with refkernels.profile() as second:
        network.forward(X)
    assert outline(first) == [
        "network",
        "  hidden",
        "    kernel pack_b",
        "    kernel scalar_gemm_6x8",
        "  relu",
        "    kernel activation",
        "  output",
        "    kernel pack_b",
        "    kernel scalar_gemm_6x8",
    ]
    assert outline(second) == [line for line in outline(first) if "pack_b" not in line]


def test_chrome_trace_is_json_with_nested_spans_whatever_the_names():
    name = 'a "quoted"\\ name\n\x01é'
    layer = refkernels.Activation(name=name)
    with refkernels.profile() as record, refkernels.event("outer"):
        layer.forward(X)
    outer, inner, kernel = json.loads(record.chrome_trace())["traceEvents"]
    assert (inner["name"], inner["args"], inner["ph"], kernel["cat"]) == (name, {"guid": layer.guid}, "X", "kernel")
    for parent, child in [(outer, inner), (inner, kernel)]:
        assert parent["ts"] <= child["ts"] <= child["ts"] + child["dur"] <= parent["ts"] + parent["dur"]


def test_phase_table_adds_up_to_the_wall_clock():
    network = refkernels.Network.random()
    with refkernels.profile() as record:
        for _ in range(3):
            network.forward(X)
    layers, summary = (part.splitlines() for part in record.phase_table().split("\n\n"))
    assert [row.split()[:2] for row in layers[1:]] == [["hidden", "3"], ["relu", "3"], ["output", "3"]]
    for row in layers[1:]:
        *phases, phase_sum, total, unaccounted = map(float, row.split()[2:])
        assert sum(phases) == pytest.approx(phase_sum, abs=0.3)
        assert phase_sum + unaccounted == pytest.approx(total, abs=0.2)
    *shares, wall_clock = (float(row.split()[-3]) for row in summary)
    assert min(shares) >= 0
    assert sum(shares) == pytest.approx(wall_clock, abs=0.3)


def test_a_profile_ends_with_its_block_even_on_an_error():
    with refkernels.profile() as outer:
        with pytest.raises(TypeError), refkernels.profile() as inner, refkernels.event("failing"):
            refkernels.add(X, X.astype(np.int32))
        with refkernels.event("after"):
            pass
    refkernels.add(X, X)
    assert outline(inner) == ["failing", "  add"]
    assert outline(outer) == ["after"]


def test_an_empty_profile():
    with refkernels.profile() as record:
        pass
    assert (record.tree(), json.loads(record.chrome_trace())) == ("", {"traceEvents": []})


USE_TWICE = """
import numpy, refkernels
x = numpy.ones((2, 2), "f4")
refkernels.set_api_usage_handler({handler})
for _ in range(2):
    refkernels.add(x, x), refkernels.gemm(x, x)
print("done")
"""


def test_each_api_is_logged_once(run_python):
    result = run_python("-c", USE_TWICE.format(handler="print"))
    assert (result.stdout.split(), result.stderr, result.returncode) == (["refk.add", "refk.gemm", "done"], "", 0)


def test_a_failing_handler_does_not_fail_the_call(run_python):
    result = run_python("-c", USE_TWICE.format(handler="lambda api: 1 / 0"))
    assert (result.stdout, result.returncode) == ("done\n", 0)
    assert result.stderr.count("ZeroDivisionError") == 2
