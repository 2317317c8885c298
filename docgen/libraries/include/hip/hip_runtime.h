// HIP's runtime. docgen_hip.h has the language.
#pragma once
#include <stddef.h>
typedef struct ihipStream_t* hipStream_t;
typedef struct ihipEvent_t* hipEvent_t;
typedef enum hipError_t { hipSuccess } hipError_t;
enum hipMemcpyKind { hipMemcpyHostToHost, hipMemcpyHostToDevice, hipMemcpyDeviceToHost, hipMemcpyDeviceToDevice, hipMemcpyDefault };

#ifdef __CUDA__
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define hipLaunchKernelGGL(kernel, grid, block, bytes, stream, ...) kernel<<<(grid), (block), (bytes), (cudaStream_t)(stream)>>>(__VA_ARGS__)
#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipGridDim_x gridDim.x
#else
#define __global__
#define __host__
#define __device__
#endif

#ifdef __cplusplus
hipError_t hipMalloc(...), hipHostMalloc(...), hipFree(...), hipMemcpy(...), hipMemcpyAsync(...), hipMemset(...),
    hipSetDevice(...), hipGetDevice(...), hipDeviceSynchronize(), hipGetLastError(), hipStreamCreate(...),
    hipStreamDestroy(...), hipStreamSynchronize(...), hipLaunchKernel(...), hipFuncSetAttribute(...);
const char* hipGetErrorString(hipError_t);
#endif
