"""A small project in C++ and Python that builds without a warning."""

SHAPES = {
    "include/shapes/shape.h": """
        #pragma once
        /** @file
         *  The base of all shapes. */
        /** @defgroup geometry Geometry */
        namespace shapes {
        /** Something with an area. @ingroup geometry */
        class Shape {
        public:
            virtual ~Shape() = default;
            /** The area. See @ref square. */
            virtual double area() const = 0;
        };
        /** Multiplies a number by itself. */
        double square(double side);
        }
    """,
    "include/shapes/circle.h": """
        #pragma once
        #include "shapes/shape.h"
        /** A rough pi. */
        #define SHAPES_PI 3.14
        namespace shapes {
        /** A round shape. */
        class Circle : public Shape {
        public:
            double area() const override;
        private:
            double radius_ = 1;
        };
        }
    """,
    "src/circle.cpp": """
        #include "shapes/circle.h"
        namespace shapes {
        double Circle::area() const { return SHAPES_PI * square(radius_); }
        }
    """,
    "src/square.cpp": """
        #include "shapes/shape.h"
        namespace shapes {
        double square(double side) { return side * side; }
        }
    """,
    "tools/report.py": '''
        """Prints areas."""

        def line(area):
            """One line of the report."""
            return f"{area:.2f}"

        def main():
            """Print the report."""
            print(line(1.0))
    ''',
    "README.md": "# Shapes\n\nStart with shapes::Circle.\n",
}
