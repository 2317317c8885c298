"""The tree that the browser tests read."""

HOSTILE = "<img src=x onerror=alert(1)> </script> {{ 7*7 }}"

FILES = {
    "include/shapes/shape.h": """
        #pragma once
        namespace shapes {
        /// Anything with an area.
        class Shape {
        public:
            /// The area in square metres.
            virtual double area() const = 0;
        };
        /// Counts one use.
        void tally();
        }
    """,
    "include/shapes/circle.h": f"""
        #pragma once
        #include "shapes/shape.h"
        namespace shapes {{
        /// A round shape.
        class Circle : public Shape {{
        public:
            double area() const override;
            /// Grows by a factor.
            void scale(double factor);
            /// Grows by whole steps.
            void scale(int steps, bool twice);
            /// Prints `{HOSTILE}`.
            void print(const char *text = "{HOSTILE}");
        private:
            /// Half the diameter.
            double radius_;
        }};
        class CircleBoundingBox {{}};
        class SemiCircle : public Circle {{}};
        double squared(double x);
        double multiply(double a, double b);
        }}
    """,
    "src/circle.cpp": """
        #include "shapes/circle.h"
        namespace shapes {
        double multiply(double a, double b) { return a * b; }
        double squared(double x) { return multiply(x, x); }
        double Circle::area() const {
            return 3.14 * squared(radius_);
        }
        }
    """,
    "src/uses.cpp": '#include "shapes/shape.h"\n'
    + "".join(f"void user{n}() {{ shapes::tally(); }}\n" for n in range(150)),
    **{f"src/more/a_rather_long_name_{n}.cpp": '#include "shapes/circle.h"\n' for n in range(20)},
    "notes.dox": "/** @page tuning Tuning\n@section sizes Sizes\nPrefer a hexagonal lattice.\n*/\n",
}

WITH_MKDOCS = {
    "mkdocs.yml": """
        site_name: Shapes
        theme: {name: material, font: false}
        plugins:
          - search
          - docgen: {sources: [include, src, notes.dox]}
    """,
    "docs/index.md": "# Shapes\n\nWelcome.\n",
    "docs/guide.md": "---\ntags: [geometry]\n---\n# Guide\n\nSince 3.10.2.\n\n## Drawing\n\n"
    "Use a compass and a straightedge for a [circle][shapes::Circle].\n",
}
