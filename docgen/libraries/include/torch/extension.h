// PyTorch's extensions get the tensor library and pybind11 through this header.
#pragma once
#include <ATen/ATen.h>
#include <pybind11/pybind11.h>

namespace py = pybind11;
