// What nvcc declares before any CUDA file, so that no toolkit is needed.
#pragma once
#include <stddef.h>
// Clang's wrapper of <new> would add device operators, which here are the same as the host's.
#include <new>
#define __CLANG_CUDA_WRAPPERS_NEW

// Where a function runs changes no link, so every function may call every other.
#pragma clang force_cuda_host_device begin

#define __CUDACC__ 1
#define __global__ __attribute__((global))
#define __host__
#define __device__
#define __shared__
#define __constant__
#define __managed__
#define __grid_constant__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __cluster_dims__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))

#define __DOCGEN_VECTORS(name, type)                     \
    struct name##1 { type x; };                          \
    struct name##2 { type x, y; };                       \
    struct name##3 { type x, y, z; };                    \
    struct name##4 { type x, y, z, w; };                 \
    name##2 make_##name##2(type, type);                  \
    name##3 make_##name##3(type, type, type);            \
    name##4 make_##name##4(type, type, type, type);
__DOCGEN_VECTORS(char, signed char)
__DOCGEN_VECTORS(uchar, unsigned char)
__DOCGEN_VECTORS(short, short)
__DOCGEN_VECTORS(ushort, unsigned short)
__DOCGEN_VECTORS(int, int)
__DOCGEN_VECTORS(uint, unsigned)
__DOCGEN_VECTORS(long, long)
__DOCGEN_VECTORS(ulong, unsigned long)
__DOCGEN_VECTORS(longlong, long long)
__DOCGEN_VECTORS(ulonglong, unsigned long long)
__DOCGEN_VECTORS(float, float)
__DOCGEN_VECTORS(double, double)

struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
extern const int warpSize;

typedef struct CUstream_st* cudaStream_t;
typedef struct CUevent_st* cudaEvent_t;
enum cudaError { cudaSuccess };
typedef cudaError cudaError_t;
enum cudaMemcpyKind {
    cudaMemcpyHostToHost, cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice, cudaMemcpyDefault
};

// Clang turns a launch into a call of one of these.
extern "C" int cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0, void* = 0);

cudaError_t cudaMalloc(...), cudaMallocHost(...), cudaMallocManaged(...), cudaFree(...), cudaFreeHost(...),
    cudaMemcpy(...), cudaMemcpyAsync(...), cudaMemset(...), cudaMemsetAsync(...), cudaSetDevice(...),
    cudaGetDevice(...), cudaDeviceSynchronize(), cudaGetLastError(), cudaPeekAtLastError(), cudaStreamCreate(...),
    cudaStreamDestroy(...), cudaStreamSynchronize(...), cudaEventCreate(...), cudaEventRecord(...),
    cudaEventSynchronize(...), cudaEventElapsedTime(...), cudaEventDestroy(...);
const char* cudaGetErrorString(cudaError_t);

// Clang has one built in, which only device code may call.
#define __syncthreads __docgen_syncthreads
void __syncthreads(), __syncwarp(unsigned = ~0u), __threadfence();
float rsqrtf(float), __fdividef(float, float);
template <class T> T __ldg(const T*);
template <class T> T __shfl_sync(unsigned, T, ...);
template <class T> T __shfl_up_sync(unsigned, T, ...);
template <class T> T __shfl_down_sync(unsigned, T, ...);
template <class T> T __shfl_xor_sync(unsigned, T, ...);
template <class T> T atomicAdd(T*, ...);
template <class T> T atomicMin(T*, ...);
template <class T> T atomicMax(T*, ...);
template <class T> T atomicExch(T*, ...);
template <class T> T atomicCAS(T*, ...);

// nvcc brings these in for every file.
#include <math.h>
#include <stdlib.h>
#include <string.h>
