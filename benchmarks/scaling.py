"""Builds a generated tree and one with ten times the files, and prints the ratios of their costs."""

import argparse
import tempfile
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


def generate(root: Path, classes: int) -> None:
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


def costs(classes: int) -> dict[str, float]:
    """Of a cold build."""
    with tempfile.TemporaryDirectory() as folder:
        tree, site = Path(folder, "tree"), Path(folder, "site")
        tree.mkdir()
        generate(tree, classes)
        run = measure([*DOCGEN, "build", ".", "-o", site], tree, {"DOCGEN_CACHE_DIR": f"{folder}/cache"})
        pages = [path.stat().st_size / 1e3 for path in site.rglob("*.html")]
        return {
            "files": 2 * classes + 1,
            "time, s": run.seconds,
            "peak memory, MB": run.megabytes,
            "site, MB": megabytes_in(site),
            "median page, kB": median(pages),
            "one class, kB": (site / "api/classes/area0/Part1.html").stat().st_size / 1e3,
        }


def main() -> None:
    """The command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=int, default=200, help="in the smaller tree")
    classes = parser.parse_args().classes
    small, large = costs(classes), costs(10 * classes)
    print(f"{'':<18}{'small':>10}{'large':>10}{'ratio':>10}")
    for name, value in small.items():
        print(f"{name:<18}{value:>10.1f}{large[name]:>10.1f}{large[name] / value if value else 0:>10.2f}")


if __name__ == "__main__":
    main()
