#include <pybind11/pybind11.h>

#include "grid/grid.hpp"

PYBIND11_MODULE(_grid, m) { m.def("mean", &grid::mean, "The mean of all cells.", pybind11::arg("source")); }
