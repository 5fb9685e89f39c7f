#define QUIETLY(statement) \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wdeprecated-declarations\"") \
  statement; \
  _Pragma("GCC diagnostic pop")

void old(void) __attribute__((deprecated)); // note at `old`: declared here

void f(void) {
  QUIETLY(old())
  old(); // warning: [-Wdeprecated-declarations]
}
