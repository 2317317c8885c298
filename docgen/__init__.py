"""An API reference generator for C, C++, CUDA, OpenCL and Python."""
