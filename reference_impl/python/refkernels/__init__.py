"""Addition and GEMM kernels on NumPy arrays, layers built on them, and profilers.

Arrays are used where they lie, whatever their strides, and other Python threads run while a kernel does.

Example:
    >>> import numpy as np, refkernels
    >>> refkernels.add(np.uint8([200, 1]), np.uint8([100, 2]), overflow="saturate")
    array([255,   3], dtype=uint8)
"""

from refkernels._context import Context, available_isas, opencl_device
from refkernels._layers import Activation, Add, Convolution2d, FullyConnected, Layer, Slice, StridedSlice
from refkernels._native import DeviceError
from refkernels._network import Network
from refkernels._operations import add, gemm
from refkernels._profiling import Profile, event, profile, set_api_usage_handler
from refkernels._quantization import Quantization, QuantizedArray, quantize

__all__ = [
    "Activation",
    "Add",
    "Context",
    "Convolution2d",
    "DeviceError",
    "FullyConnected",
    "Layer",
    "Network",
    "Profile",
    "Quantization",
    "QuantizedArray",
    "Slice",
    "StridedSlice",
    "add",
    "available_isas",
    "event",
    "gemm",
    "opencl_device",
    "profile",
    "quantize",
    "set_api_usage_handler",
]
