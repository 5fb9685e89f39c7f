/* gcc's own vector headers for 32-bit ARM rest on types that gcc has built in. Here they are ordinary typedefs. */
#ifndef __CTYCK_ARM_VECTORS
#define __CTYCK_ARM_VECTORS

#define __arm_vectors(element, name) \
    typedef element __simd64_##name##_t __attribute__((__vector_size__(8))); \
    typedef element __simd128_##name##_t __attribute__((__vector_size__(16)));
__arm_vectors(__INT8_TYPE__, int8)
__arm_vectors(__INT16_TYPE__, int16)
__arm_vectors(__INT32_TYPE__, int32)
__arm_vectors(__INT64_TYPE__, int64)
__arm_vectors(__UINT8_TYPE__, uint8)
__arm_vectors(__UINT16_TYPE__, uint16)
__arm_vectors(__UINT32_TYPE__, uint32)
__arm_vectors(__UINT64_TYPE__, uint64)
__arm_vectors(__UINT8_TYPE__, poly8)
__arm_vectors(__UINT16_TYPE__, poly16)
__arm_vectors(__fp16, float16)
__arm_vectors(__bf16, bfloat16)
__arm_vectors(float, float32)

typedef signed char __builtin_neon_qi;
typedef short __builtin_neon_hi;
typedef int __builtin_neon_si;
typedef long long __builtin_neon_di;
typedef unsigned long long __builtin_neon_udi;
typedef __bf16 __builtin_neon_bf;
typedef float __builtin_neon_sf;
typedef unsigned char __builtin_neon_poly8;
typedef unsigned short __builtin_neon_poly16;
typedef unsigned long long __builtin_neon_poly64;
__extension__ typedef unsigned _BitInt(128) __builtin_neon_poly128;
__extension__ typedef _BitInt(128) __builtin_neon_ti;
typedef struct { long long __registers[3]; } __builtin_neon_ei;
typedef struct { long long __registers[4]; } __builtin_neon_oi;
typedef struct { long long __registers[6]; } __builtin_neon_ci;
typedef struct { long long __registers[8]; } __builtin_neon_xi;
#endif
