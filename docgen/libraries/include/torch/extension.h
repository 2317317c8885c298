// PyTorch's extensions get pybind11 through this header. The tensor library itself has no stand-in.
#pragma once
#include <pybind11/pybind11.h>

namespace py = pybind11;
