/* gcc's own header for 32-bit ARM, after the types that gcc has built in. */
#include <ctyck_arm_vectors.h>
#include_next <arm_neon.h>
