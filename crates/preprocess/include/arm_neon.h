/* gcc's own header for aarch64 rests on types that gcc has built in. Here they are ordinary typedefs. */
#ifndef __CTYCK_NEON_TYPES
#define __CTYCK_NEON_TYPES

#define __neon_tuples(vector, name) \
    typedef struct name##x2_t { vector val[2]; } name##x2_t; \
    typedef struct name##x3_t { vector val[3]; } name##x3_t; \
    typedef struct name##x4_t { vector val[4]; } name##x4_t;
#define __neon_vector(element, Name, name, lanes, bits) \
    typedef element __##Name##x##lanes##_t __attribute__((__vector_size__(bits / 8))); \
    __neon_tuples(__##Name##x##lanes##_t, name##x##lanes)
typedef unsigned char __Poly8_t;
typedef unsigned short __Poly16_t;
typedef unsigned long __Poly64_t;
typedef unsigned __int128 __Poly128_t;
typedef signed char __builtin_aarch64_simd_qi;
typedef short __builtin_aarch64_simd_hi;
typedef int __builtin_aarch64_simd_si;
typedef long __builtin_aarch64_simd_di;
typedef unsigned char __builtin_aarch64_simd_uqi;
typedef unsigned short __builtin_aarch64_simd_uhi;
typedef unsigned int __builtin_aarch64_simd_usi;
typedef unsigned long __builtin_aarch64_simd_udi;
typedef __fp16 __builtin_aarch64_simd_hf;
typedef __bf16 __builtin_aarch64_simd_bf;
typedef float __builtin_aarch64_simd_sf;
typedef double __builtin_aarch64_simd_df;
typedef __int128 __builtin_aarch64_simd_ti;
typedef __Poly8_t __builtin_aarch64_simd_poly8;
typedef __Poly16_t __builtin_aarch64_simd_poly16;
typedef __Poly64_t __builtin_aarch64_simd_poly64;
typedef __Poly128_t __builtin_aarch64_simd_poly128;
typedef struct { __int128 __registers[2]; } __builtin_aarch64_simd_oi;
typedef struct { __int128 __registers[3]; } __builtin_aarch64_simd_ci;
typedef struct { __int128 __registers[4]; } __builtin_aarch64_simd_xi;

#define __neon_vectors(element, Name, name, half, whole) \
    __neon_vector(element, Name, name, half, 64) __neon_vector(element, Name, name, whole, 128)

__neon_vectors(__INT8_TYPE__, Int8, int8, 8, 16)
__neon_vectors(__INT16_TYPE__, Int16, int16, 4, 8)
__neon_vectors(__INT32_TYPE__, Int32, int32, 2, 4)
__neon_vectors(__INT64_TYPE__, Int64, int64, 1, 2)
__neon_vectors(__UINT8_TYPE__, Uint8, uint8, 8, 16)
__neon_vectors(__UINT16_TYPE__, Uint16, uint16, 4, 8)
__neon_vectors(__UINT32_TYPE__, Uint32, uint32, 2, 4)
__neon_vectors(__UINT64_TYPE__, Uint64, uint64, 1, 2)
__neon_vectors(__UINT8_TYPE__, Poly8, poly8, 8, 16)
__neon_vectors(__UINT16_TYPE__, Poly16, poly16, 4, 8)
__neon_vectors(__UINT64_TYPE__, Poly64, poly64, 1, 2)
__neon_vectors(__fp16, Float16, float16, 4, 8)
__neon_vectors(__bf16, Bfloat16, bfloat16, 4, 8)
__neon_vectors(float, Float32, float32, 2, 4)
__neon_vectors(double, Float64, float64, 1, 2)
#endif

#include_next <arm_neon.h>
