// docgen_cuda.h has the declarations; a C++ file that includes this header gets the runtime's types alone.
#pragma once
#ifndef __CUDA__
typedef struct CUstream_st* cudaStream_t;
typedef struct CUevent_st* cudaEvent_t;
typedef enum cudaError { cudaSuccess } cudaError_t;
#define __global__
#define __host__
#define __device__
#define __forceinline__ inline
#endif
