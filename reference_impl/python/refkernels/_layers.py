"""Layers: each holds a C++ workload, and configures it again whenever its input's layout changes."""

import threading
from collections.abc import Sequence
from typing import Any, Literal

from numpy.typing import ArrayLike, NDArray

from refkernels import _native
from refkernels._context import Context, native_context
from refkernels._options import Backend, Overflow, parse_option
from refkernels._tensors import as_constant, as_tensor


class Layer:
    """The base of the layers, whose ``forward`` methods return new arrays.

    Each call of ``forward`` appears in a `profile` under the layer's name and GUID. Threads that share a layer take
    turns.
    """

    def __init__(self, workload: _native.Workload) -> None:
        self._base = workload
        self._configured_for: list[_native.TensorInfo] = []
        self._lock = threading.Lock()

    @property
    def name(self) -> str:
        """What profiles and error messages call the layer."""
        return self._base.name

    @property
    def guid(self) -> int:
        """A number that no other layer of the process has."""
        return self._base.guid

    def _bind(self, *operands: ArrayLike) -> tuple[list[_native.Tensor], _native.Tensor]:
        """Configure the workload for ``operands``, and return the arguments for its ``execute``."""
        inputs = [as_tensor(operand, f"{self.name}: the input") for operand in operands]
        layouts = [tensor.info for tensor in inputs]
        if layouts != self._configured_for:
            self._configured_for = []  # A failure leaves the workload unconfigured.
            self._base.configure(layouts)
            self._configured_for = layouts
        return inputs, _native.allocate(self._base.output_info)


class Add(Layer):
    """Adds two arrays of one type, with broadcasting.

    Args:
        overflow: What becomes of an integer sum that does not fit.
        name: What profiles call the layer.
        context: The resources to run with.
    """

    def __init__(self, *, overflow: Overflow = "wrap", name: str = "add", context: Context | None = None) -> None:
        policy = parse_option(_native.OverflowPolicy, overflow, "overflow")
        self._workload = _native.AddWorkload(native_context(context), name, policy)
        super().__init__(self._workload)

    def forward(self, lhs: ArrayLike, rhs: ArrayLike) -> NDArray[Any]:
        """Return ``lhs + rhs``."""
        with self._lock:
            inputs, output = self._bind(lhs, rhs)
            self._workload.execute(inputs, output)
        return output.numpy()


class FullyConnected(Layer):
    """Multiplies by constant weights, which are packed on the first call, and adds a bias.

    Args:
        weights: float32 or float16 of the shape ``(inputs, outputs)``. The layer keeps a copy.
        bias: Of the shape ``(outputs,)``. The layer keeps a copy.
        backend: ``"cpu"`` or ``"opencl"``.
        name: What profiles call the layer.
        context: The resources to run with.
    """

    def __init__(
        self,
        weights: ArrayLike,
        bias: ArrayLike | None = None,
        *,
        backend: Backend = "cpu",
        name: str = "fully_connected",
        context: Context | None = None,
    ) -> None:
        self._workload = _native.FullyConnectedWorkload(
            native_context(context),
            name,
            as_constant(weights, "weights"),
            None if bias is None else as_constant(bias, "bias"),
            parse_option(_native.Backend, backend, "backend"),
        )
        super().__init__(self._workload)

    def forward(self, x: ArrayLike) -> NDArray[Any]:
        """Return ``x @ weights + bias`` for an ``x`` of the shape ``(..., inputs)``."""
        with self._lock:
            inputs, output = self._bind(x)
            self._workload.execute(inputs, output)
        return output.numpy()


class Activation(Layer):
    """Applies a function to each element of a float32 or float16 array.

    Args:
        function: Which one.
        name: What profiles call the layer. By default, the function's name.
        context: The resources to run with.
    """

    def __init__(
        self,
        function: Literal["relu", "relu6", "sigmoid", "tanh"] = "relu",
        *,
        name: str | None = None,
        context: Context | None = None,
    ) -> None:
        chosen = parse_option(_native.ActivationFunction, function, "function")
        self._workload = _native.ActivationWorkload(native_context(context), name or function, chosen)
        super().__init__(self._workload)

    def forward(self, x: ArrayLike) -> NDArray[Any]:
        """Return the function of each element of ``x``."""
        with self._lock:
            inputs, output = self._bind(x)
            self._workload.execute(inputs, output)
        return output.numpy()


class Slice(Layer):
    """Copies a box out of an array.

    Args:
        begin: The first index in each dimension.
        size: How many indices to take in each dimension.
        name: What profiles call the layer.
        context: The resources to run with.
    """

    def __init__(
        self, begin: Sequence[int], size: Sequence[int], *, name: str = "slice", context: Context | None = None
    ) -> None:
        self._workload = _native.SliceWorkload(native_context(context), name, begin, size)
        super().__init__(self._workload)

    def forward(self, x: ArrayLike) -> NDArray[Any]:
        """Return a contiguous copy of the box, or raise IndexError if it reaches outside ``x``."""
        with self._lock:
            inputs, output = self._bind(x)
            self._workload.execute(inputs, output)
        return output.numpy()


class StridedSlice(Layer):
    """Copies what Python's slices select: negative bounds and steps work, and bounds are clipped.

    Args:
        slices: One for each leading dimension, as ``numpy.s_[1:, ::-2]`` writes them.
        name: What profiles call the layer.
        context: The resources to run with.
    """

    def __init__(
        self, slices: slice | Sequence[slice], *, name: str = "strided_slice", context: Context | None = None
    ) -> None:
        parts = slices if isinstance(slices, Sequence) else [slices]
        if not all(isinstance(part, slice) for part in parts):
            raise TypeError(f"slices must hold only slice objects, not {slices!r}")
        bounds = [_native.SliceBounds(part.start, part.stop, 1 if part.step is None else part.step) for part in parts]
        self._workload = _native.StridedSliceWorkload(native_context(context), name, bounds)
        super().__init__(self._workload)

    def forward(self, x: ArrayLike) -> NDArray[Any]:
        """Return a contiguous copy of ``x[slices]``."""
        with self._lock:
            inputs, output = self._bind(x)
            self._workload.execute(inputs, output)
        return output.numpy()


class Convolution2d(Layer):
    """Slides constant filters over images. As is usual in neural networks, the filters are not flipped.

    ``stride``, ``padding`` and ``dilation`` each take one number, or a pair for the height and the width.

    Args:
        weights: float32 or float16 of the shape ``(height, width, channels, filters)``. The layer keeps a copy.
        bias: Of the shape ``(filters,)``. The layer keeps a copy.
        stride: The distance between the patches of neighbouring outputs.
        padding: The zeros added at both ends.
        dilation: The distance between a filter's taps.
        method: ``"direct"`` loops over the filter; ``"gemm"`` copies the patches into a matrix and multiplies.
        name: What profiles call the layer.
        context: The resources to run with.
    """

    def __init__(
        self,
        weights: ArrayLike,
        bias: ArrayLike | None = None,
        *,
        stride: int | tuple[int, int] = 1,
        padding: int | tuple[int, int] = 0,
        dilation: int | tuple[int, int] = 1,
        method: Literal["auto", "direct", "gemm"] = "auto",
        name: str = "convolution2d",
        context: Context | None = None,
    ) -> None:
        options = _native.ConvolutionOptions(
            _pair(stride, "stride"),
            _pair(padding, "padding"),
            _pair(dilation, "dilation"),
            parse_option(_native.ConvolutionMethod, method, "method"),
        )
        filters = as_constant(weights, "weights")
        offsets = None if bias is None else as_constant(bias, "bias")
        self._workload = _native.Convolution2dWorkload(native_context(context), name, filters, offsets, options)
        super().__init__(self._workload)

    @property
    def method(self) -> str:
        """The method of the last call, ``"direct"`` or ``"gemm"``; before the first, the one that was asked for."""
        return self._workload.method.name

    def forward(self, x: ArrayLike) -> NDArray[Any]:
        """Convolve images ``(batch, height, width, channels)`` into ``(batch, height, width, filters)``."""
        with self._lock:
            inputs, output = self._bind(x)
            self._workload.execute(inputs, output)
        return output.numpy()


def _pair(value: int | tuple[int, int], parameter: str) -> tuple[int, int]:
    pair = value if isinstance(value, Sequence) else (value, value)
    if len(pair) != 2:
        raise ValueError(f"{parameter} must be one number or a pair, not {value!r}")
    return pair
