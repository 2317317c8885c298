"""The C, C++, CUDA and OpenCL front end: the only package that knows libclang."""
