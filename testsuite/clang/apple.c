// flags: -arch arm64 -mmacosx-version-min=12.0 -Fframeworks
#include <Shapes/Shapes.h>
#if !defined __APPLE__ || !defined __arm64__ || !defined __BLOCKS__ || !TARGET_OS_OSX
#error "not a Mac"
#endif
_Static_assert(__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__ == 120000 && SIDES == 4, "");
_Static_assert(sizeof(long double) == 8 && (char)-1 < 0 && sizeof(__builtin_va_list) == 8, "");

void old(void) __attribute__((availability(macos, introduced=10.4, deprecated=10.12.1, message="use new"))); // note: 'old'
void gone(void) __attribute__((availability(macos, obsoleted=11.0))); // note: 'gone'
void later(void) __attribute__((availability(macos, introduced=13.0, deprecated=100000)));
void of_phones(void) __attribute__((availability(ios, unavailable)));
const void *name = __builtin___CFStringMakeConstantString("name");

void calls(void) {
  old();  // warning: use new
  gone(); // error: unavailable
  of_phones();
  if (__builtin_available(macOS 13.0, *))
    later();
}
static inline int newer(void) __attribute__((availability(macos, introduced = 15.0)));
static inline int newer(void) { return 15; }
