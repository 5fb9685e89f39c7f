// flags: -std=c11 -ffreestanding -pedantic -Wall -Wextra --target=avr
#include <float.h>
#include <iso646.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdnoreturn.h>
#include <limits.h>
_Static_assert(INT_MAX == 32767 and USHRT_MAX == UINT_MAX and SIZE_MAX == UINT16_MAX and DBL_MANT_DIG == 24, "");
_Static_assert(_Generic(INT32_C(1), long: true) and _Generic((int32_t)0, long: true) and alignof(max_align_t) == 1, "");
noreturn void stop(va_list);
bool swap(atomic_int *shared, int seen) {
  atomic_store(shared, atomic_load(shared) + atomic_exchange(shared, 1));
  return atomic_compare_exchange_weak(shared, &seen, atomic_fetch_add(shared, 2));
}
