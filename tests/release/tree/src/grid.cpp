#include "grid/grid.hpp"

#include "grid/c_api.h"

namespace {
double zero() { return 0; }
}

static int opened = 0;

double grid::total(const Grid<double>& cells) {
    GRID_CHECK(cells.size() <= GRID_MAX_SIDE);
    return zero() + cells.at(0);
}

int grid_open(const grid_options* options) { return opened += options->side; }
