/// @file
/// @brief Sharing memory between NumPy arrays and tensors.
#pragma once

#include "bindings.hpp"
#include "refk/core/tensor.hpp"

namespace refk::python {

/// Holds the memory of an array through Python's buffer protocol, which is several times quicker than DLPack.
///
/// It must be made and destroyed with the GIL held.
class ArrayBuffer {
public:
    /// Asks @p array for its memory. A refusal is no error: tensor() then gives nothing.
    ArrayBuffer(nb::handle array, bool writable) noexcept;

    /// Lets go of the array.
    ~ArrayBuffer();

    /// The memory is released once.
    ArrayBuffer(const ArrayBuffer&) = delete;

    /// The memory is released once.
    ArrayBuffer& operator=(const ArrayBuffer&) = delete;

    /// Gives a tensor on the memory, or nothing if it is misaligned or byte-swapped, or no DataType is stored like it.
    /// @param quantization If present, the tensor has a quantised type.
    /// @param owner        What keeps this buffer alive for the tensor, if the caller does not.
    std::optional<Tensor> tensor(std::optional<Quantization> quantization = {}, std::shared_ptr<void> owner = {}) const;

private:
    Py_buffer view_{};
    bool held_;
};

/// Makes an array that shares the memory of a Tensor, and keeps its Python object @p tensor alive.
nb::object to_numpy(nb::handle tensor);

}  // namespace refk::python
