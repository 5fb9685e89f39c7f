// flags: -Wunused-macros -Wdate-time
#define UNUSED 1 // warning at `UNUSED`: macro 'UNUSED' is not used
#define TESTED
#ifdef TESTED
#endif
#define NUMBERED(1) // error at `1`: expected a parameter name, not '1'
#define RESERVED(__VA_ARGS__) // warning: __VA_ARGS__ cannot be a parameter name // warning: is not used
#define OPEN(...) __VA_OPT__(1 // error: is missing its ')'
#define BARE(...) __VA_OPT__ 1 // error: must be followed by '('
#define TEXT(a) #a // note: macro 'TEXT'
char backslash[] = TEXT(\); // warning: invalid string literal: ignoring its final '\'
char date[] = __DATE__; // warning at `__DATE__`: '__DATE__' makes the build unreproducible
#define __FILE__ "x" // warning: built-in macro '__FILE__' redefined
char file[] = __FILE__;
#define QUOTE /* warning: missing terminating ' character */ '
#ifdef QUOTE
#endif
