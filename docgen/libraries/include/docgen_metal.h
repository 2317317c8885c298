// What the Metal compiler knows before any file. Address spaces and stages change no link.
#pragma once
#define __METAL_VERSION__ 310
#define kernel
#define vertex
#define fragment
#define device
#define constant const
#define thread
#define threadgroup

typedef _Float16 half;
typedef unsigned char uchar, uint8_t;
typedef unsigned short ushort, uint16_t;
typedef unsigned int uint, uint32_t;
typedef unsigned long ulong, uint64_t;
typedef __SIZE_TYPE__ size_t;
typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t;

// As classes, since Clang's own vectors have no constructors.
template <class T, int Size>
struct __docgen_vector {
    T x, y, z, w;
    template <class... Parts> __docgen_vector(Parts...);
    T& operator[](int) const;
    template <class U> __docgen_vector operator+(U) const;
    template <class U> __docgen_vector operator-(U) const;
    template <class U> __docgen_vector operator*(U) const;
    template <class U> __docgen_vector operator/(U) const;
    template <class U> __docgen_vector& operator+=(U);
    template <class U> __docgen_vector& operator*=(U);
};
#define __DOCGEN_VECTORS(type)                    \
    typedef __docgen_vector<type, 2> type##2;     \
    typedef __docgen_vector<type, 3> type##3;     \
    typedef __docgen_vector<type, 4> type##4;     \
    typedef __docgen_vector<__docgen_vector<type, 4>, 4> type##4x4;
__DOCGEN_VECTORS(bool)
__DOCGEN_VECTORS(char)
__DOCGEN_VECTORS(uchar)
__DOCGEN_VECTORS(short)
__DOCGEN_VECTORS(ushort)
__DOCGEN_VECTORS(int)
__DOCGEN_VECTORS(uint)
__DOCGEN_VECTORS(half)
__DOCGEN_VECTORS(float)
