/* gcc's own header finds the one for its types beside itself, so that one's wrapper has to come first. */
#include <stdint.h>
#include <arm_mve_types.h>
#include_next <arm_mve.h>
