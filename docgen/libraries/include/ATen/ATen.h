// The parts of ATen and c10 that an extension's own calls rest on: the types of tensors, and the dispatch macros.
#pragma once
#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

struct CUstream_st;

namespace c10 {
using std::nullopt;
using std::optional;
struct Half { Half() = default; Half(float); operator float() const; };
struct BFloat16 { BFloat16() = default; BFloat16(float); operator float() const; };
template <class T> struct complex { using value_type = T; complex(T = 0, T = 0); T real_, imag_; T real() const, imag() const; };
enum class ScalarType { Byte, Char, Short, Int, Long, Half, Float, Double, ComplexFloat, ComplexDouble, Bool, BFloat16 };
constexpr ScalarType kByte = ScalarType::Byte, kUInt8 = kByte, kChar = ScalarType::Char, kInt8 = kChar,
                     kInt = ScalarType::Int, kInt32 = kInt, kLong = ScalarType::Long, kInt64 = kLong,
                     kHalf = ScalarType::Half, kFloat16 = kHalf, kFloat = ScalarType::Float, kFloat32 = kFloat,
                     kDouble = ScalarType::Double, kBool = ScalarType::Bool, kBFloat16 = ScalarType::BFloat16;
enum class DeviceType { CPU, CUDA };
constexpr DeviceType kCPU = DeviceType::CPU, kCUDA = DeviceType::CUDA;
struct Device { Device(DeviceType, int = -1); DeviceType type() const; int index() const; bool is_cuda() const, is_cpu() const; };
struct Scalar { template <class T> Scalar(T); template <class T> T to() const; };
template <class T>
struct ArrayRef {
    ArrayRef(std::initializer_list<T> = {});
    ArrayRef(const std::vector<T>&);
    const T& operator[](std::size_t) const;
    std::size_t size() const;
    const T *begin() const, *end() const;
    std::vector<T> vec() const;
};
using IntArrayRef = ArrayRef<std::int64_t>;
struct TensorOptions {
    template <class... Options> TensorOptions(Options...);
    template <class T> TensorOptions dtype(T) const;
    template <class T> TensorOptions device(T) const;
};
namespace cuda {
struct CUDAStream { CUstream_st* stream() const; operator CUstream_st*() const; };
CUDAStream getCurrentCUDAStream(int = -1);
struct CUDAGuard { template <class T> CUDAGuard(T); };
using OptionalCUDAGuard = CUDAGuard;
}
template <class... Arguments> void __docgen_use(const Arguments&...);
}

namespace at {
using namespace c10;
namespace cuda { using namespace c10::cuda; }
struct Tensor {
    std::int64_t size(std::int64_t) const, stride(std::int64_t) const, dim() const, numel() const, element_size() const, get_device() const;
    IntArrayRef sizes() const, strides() const;
    ScalarType scalar_type() const, dtype() const;
    Device device() const;
    TensorOptions options() const;
    bool defined() const, is_cuda() const, is_cpu() const, is_contiguous() const, is_complex() const;
    void* data_ptr() const;
    template <class T> T* data_ptr() const;
    template <class T> const T* const_data_ptr() const;
    template <class T> T* mutable_data_ptr() const;
    template <class T> T item() const;
    Tensor contiguous() const, clone() const, view(IntArrayRef) const, reshape(IntArrayRef) const,
        transpose(int, int) const, unsqueeze(int) const, to(TensorOptions) const, zero_() const, copy_(Tensor) const;
};
using TensorList = ArrayRef<Tensor>;
Tensor empty(IntArrayRef, TensorOptions = {}), zeros(IntArrayRef, TensorOptions = {}), ones(IntArrayRef, TensorOptions = {}),
    empty_like(Tensor, TensorOptions = {}), zeros_like(Tensor, TensorOptions = {});
optional<Device> device_of(Tensor);
template <class T, bool OnDevice> using acc_type = float;
template <class Body> void parallel_for(std::int64_t, std::int64_t, std::int64_t, const Body&);
}

namespace torch { using namespace at; }

#define TORCH_CHECK(...) ::c10::__docgen_use(__VA_ARGS__)
#define TORCH_INTERNAL_ASSERT TORCH_CHECK
#define AT_ASSERT TORCH_CHECK
#define AT_ASSERTM TORCH_CHECK
#define AT_ERROR TORCH_CHECK
#define AT_CUDA_CHECK TORCH_CHECK
#define C10_CUDA_CHECK TORCH_CHECK
#define C10_CUDA_KERNEL_LAUNCH_CHECK()
#define C10_HOST_DEVICE

// The body is read for one type, which is enough to resolve its calls.
#define __DOCGEN_DISPATCH(scalar, type, name, ...) [&] { using scalar_t = scalar; (void)(type); return (__VA_ARGS__)(); }()
#define AT_DISPATCH_FLOATING_TYPES(...) __DOCGEN_DISPATCH(float, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES(...) __DOCGEN_DISPATCH(int, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES AT_DISPATCH_FLOATING_TYPES
#define AT_DISPATCH_FLOATING_TYPES_AND_HALF AT_DISPATCH_FLOATING_TYPES
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES AT_DISPATCH_FLOATING_TYPES
#define AT_DISPATCH_FLOATING_TYPES_AND(one, ...) AT_DISPATCH_FLOATING_TYPES(__VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND2(one, two, ...) AT_DISPATCH_FLOATING_TYPES(__VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND AT_DISPATCH_FLOATING_TYPES_AND
#define AT_DISPATCH_ALL_TYPES_AND2 AT_DISPATCH_FLOATING_TYPES_AND2
#define AT_DISPATCH_ALL_TYPES_AND3(one, ...) AT_DISPATCH_FLOATING_TYPES_AND2(__VA_ARGS__)
