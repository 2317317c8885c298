// The shape that CUDA's 16-bit floating-point types share.
#pragma once
#define __DOCGEN_HALVES(one, two, name)                   \
    struct one {                                          \
        one() = default;                                  \
        one(float);                                       \
        operator float() const;                           \
        one& operator+=(one);                             \
        one& operator*=(one);                             \
    };                                                    \
    struct two { one x, y; };                             \
    one __float2##name(float), __float2##name##_rn(float); \
    float __##name##2float(one);                          \
    one __hadd(one, one), __hsub(one, one), __hmul(one, one), __hfma(one, one, one); \
    two __hadd2(two, two), __hsub2(two, two), __hmul2(two, two), __hfma2(two, two, two);
