// flags: --target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard
#include <arm_acle.h>
_Static_assert(__ARM_FEATURE_MVE == 3 && __ARM_FP == 14 && __ARM_FEATURE_FP16_SCALAR_ARITHMETIC, "");
int16x2_t sum(int16x2_t a, int16x2_t b) { return __qadd16(a, b); }
