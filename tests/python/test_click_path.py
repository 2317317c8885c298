"""On the project's own site, a reader gets from the network's forward pass to an AVX2 micro-kernel, and back."""

from itertools import pairwise
from pathlib import Path

from msgspec.structs import asdict

from docgen.project.locate import locate
from tests.pages.reading import Pages, parse, resolve

STEPS = [
    "refkernels._network.Network.forward",
    "refkernels._layers.FullyConnected.forward",
    "refkernels._layers.Layer._bind",
    "refkernels._native.Workload.configure",
    "refk::Workload::configure",
    "refk::Workload::plan",
    "refk::FullyConnectedWorkload::plan",
    "refk::Gemm::configure",
    "refk::make_cpu_gemm",
    "refk::CpuGemm::configure",
    "refk::GemmKernel::configure",
    "refk::CpuKernel::choose",
    "refk::CpuKernel::select",
    "refk::GemmKernel::micro_kernels",
    "refk::avx2::gemm_tile",
]


def links_in_entry(pages, url):
    page, _, anchor = url.partition("#")
    members = parse(pages.rendered[page].html).all(class_="dg-member")
    [entry] = [member for member in members if any(node.attributes.get("id") == anchor for node in member.all())]
    return {"#".join(resolve(page, link.attributes.get("href", ""))) for link in entry.all("a")}


def test_each_step_links_to_the_next_and_back(analyse):
    project = locate(mkdocs_file=Path(__file__).parents[2] / "mkdocs.yml")
    pages = Pages(analyse(project.base, **asdict(project.settings)))
    urls = {name: pages.urls.symbol(pages.index.named(name)[0].id) for name in STEPS}
    assert [name for name, url in urls.items() if url is None] == []
    links = {name: links_in_entry(pages, url) for name, url in urls.items()}
    assert [
        (start, end) for start, end in [*pairwise(STEPS), *pairwise(STEPS[::-1])] if urls[end] not in links[start]
    ] == []
