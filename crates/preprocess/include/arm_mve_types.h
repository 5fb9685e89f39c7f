/* gcc's own header for Helium, after the types that its pragma declares. */
#ifndef __CTYCK_MVE_TYPES
#define __CTYCK_MVE_TYPES
#include <ctyck_arm_vectors.h>

#define __mve_vector(name, lanes) \
    typedef __simd128_##name##_t name##x##lanes##_t; \
    typedef struct name##x##lanes##x2_t { name##x##lanes##_t val[2]; } name##x##lanes##x2_t; \
    typedef struct name##x##lanes##x4_t { name##x##lanes##_t val[4]; } name##x##lanes##x4_t;
__mve_vector(int8, 16)
__mve_vector(int16, 8)
__mve_vector(int32, 4)
__mve_vector(int64, 2)
__mve_vector(uint8, 16)
__mve_vector(uint16, 8)
__mve_vector(uint32, 4)
__mve_vector(uint64, 2)
__mve_vector(float16, 8)
__mve_vector(float32, 4)
typedef unsigned short mve_pred16_t;
#endif

#include_next <arm_mve_types.h>
