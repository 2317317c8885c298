"""For each shape of input, builds a tree and one ten times its size, and prints the ratios of their costs."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median

from measure import DOCGEN, measure, megabytes_in

CLASSES_PER_FOLDER = 25
METHODS = 8
COMMON = """#pragma once
#include <string>
#include <vector>
/** The base of all parts. */
class Part {
public:
    virtual ~Part() = default;
    /** Does the part's work. */
    virtual int run(int input) const = 0;
};
/** Every unit calls this. */
inline int clamp_to_byte(int value) { return value < 0 ? 0 : value > 255 ? 255 : value; }
"""


def classes_in_folders(root: Path, classes: int) -> None:
    """A header and a unit for each class. Each calls its neighbour, and all share one base and one function."""
    (root / "common.h").write_text(COMMON)
    for number in range(classes):
        space, name = f"area{number // CLASSES_PER_FOLDER}", f"Part{number}"
        neighbour = f"Part{max(number - 1, number - number % CLASSES_PER_FOLDER)}"
        declarations = "".join(
            f"    /** Step {step}.\n     * @param input What to work on. */\n    int step{step}(int input) const;\n"
            for step in range(METHODS)
        )
        definitions = "".join(
            f"int {name}::step{step}(int input) const {{\n"
            f"    return clamp_to_byte({neighbour}().run(input) + int(names_.size()));\n}}\n"
            for step in range(METHODS)
        )
        (root / space).mkdir(exist_ok=True)
        (root / space / f"{name}.h").write_text(
            f'#pragma once\n#include "common.h"\nnamespace {space} {{\n/** Part number {number}. */\n'
            f"class {name} : public Part {{\npublic:\n    int run(int input) const override;\n{declarations}"
            "private:\n    std::vector<std::string> names_;\n};\n}\n"
        )
        (root / space / f"{name}.cpp").write_text(
            f'#include "{space}/{name}.h"\n#include "{space}/{neighbour}.h"\nnamespace {space} {{\n{definitions}'
            f"int {name}::run(int input) const {{ return step0(input); }}\n}}\n"
        )


def _module(number: int, star_import: str) -> str:
    return (
        f"import os\n{star_import}\n\ndef step{number}(path):\n"
        f'    """Step {number}."""\n    return step{number // 2}(os.fspath(path)) + len(path)\n'
    )


def star_circle(root: Path, modules: int) -> None:
    """A package that star-imports each of its modules, and each module the package."""
    (root / "pkg").mkdir()
    (root / "pkg/__init__.py").write_text("".join(f"from .m{number} import *\n" for number in range(modules)))
    for number in range(modules):
        (root / f"pkg/m{number}.py").write_text(_module(number, "from . import *"))


def star_chain(root: Path, modules: int) -> None:
    """Each module star-imports the one before it, and the package the last."""
    (root / "pkg").mkdir()
    (root / "pkg/__init__.py").write_text(f"from .m{modules - 1} import *\n")
    for number in range(modules):
        (root / f"pkg/m{number}.py").write_text(_module(number, f"from .m{number - 1} import *" if number else ""))


def overriders(root: Path, classes: int) -> None:
    """Subclasses of one base, each with an override and a function that calls it through the base."""
    subclasses = (
        f"/** Number {number}. */\nstruct Part{number} : Part {{ int run() const override {{ return {number}; }} }};\n"
        f"inline int use{number}(const Part& part) {{ return part.run(); }}\n"
        for number in range(classes)
    )
    (root / "parts.hpp").write_text("struct Part { virtual int run() const = 0; };\n" + "".join(subclasses))


def ifdef_blocks(root: Path, blocks: int) -> None:
    """One header, with a macro and a function under a condition of their own in each block."""
    block = "#ifdef HAS_{0}\n#define PART_{0} {0}\n/** Number {0}. */\nint part{0}(void);\n#endif\n"
    (root / "parts.h").write_text("".join(map(block.format, range(blocks))))


SHAPES: dict[str, tuple[Callable[[Path, int], None], int]] = {
    "classes": (classes_in_folders, 200),
    "overriders": (overriders, 200),
    "ifdef-blocks": (ifdef_blocks, 1000),
    "star-circle": (star_circle, 200),
    "star-chain": (star_chain, 200),
}
"""What writes each kind of tree, and the size of the smaller tree."""


def costs(generate: Callable[[Path, int], None], size: int) -> dict[str, float]:
    """Of a cold build."""
    with tempfile.TemporaryDirectory() as folder:
        tree, site = Path(folder, "tree"), Path(folder, "site")
        tree.mkdir()
        generate(tree, size)
        run = measure([*DOCGEN, "build", ".", "-o", site], tree, {"DOCGEN_CACHE_DIR": f"{folder}/cache"})
        pages = [path.stat().st_size / 1e3 for path in site.rglob("*.html")]
        one_class = site / "api/classes/area0/Part1.html"
        return {
            "files": sum(path.is_file() for path in tree.rglob("*")),
            "time, s": run.seconds,
            "peak memory, MB": run.megabytes,
            "site, MB": megabytes_in(site),
            "median page, kB": median(pages),
        } | ({"one class, kB": one_class.stat().st_size / 1e3} if one_class.exists() else {})


def main() -> None:
    """The command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shape", action="append", choices=SHAPES, help="default: all")
    parser.add_argument("--size", "--classes", type=int, help="of the smaller tree")
    arguments = parser.parse_args()
    for shape in arguments.shape or SHAPES:
        generate, size = SHAPES[shape][0], arguments.size or SHAPES[shape][1]
        small, large = costs(generate, size), costs(generate, 10 * size)
        print(f"{shape:<18}{'small':>10}{'large':>10}{'ratio':>10}")
        for name, value in small.items():
            print(f"{name:<18}{value:>10.1f}{large[name]:>10.1f}{large[name] / value if value else 0:>10.2f}")


if __name__ == "__main__":
    main()
