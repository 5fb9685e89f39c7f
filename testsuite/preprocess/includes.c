#define PASTE(a, b) a ## b
#define JOIN(a, b) PASTE(a, b)
#define TEXT(name) #name
#include "include/once.h"
#include TEXT(include/../include/once.h)
#define ROUND 1
#include "include/guarded.h"
#include "include/guarded.h"
#undef GUARDED_H
#undef ROUND
#define ROUND 2
#include "include/guarded.h"
#define STANDARD <stddef.h>
#include STANDARD
size_t both = guarded1 + guarded2;
#if !__has_include(STANDARD) || !__has_include("include/once.h") || __has_include(<include/once.h>)
#error angle brackets do not look beside the file
#endif
#include "" // error: empty file name
#include "absent.h" // error: 'absent.h' file not found; if the build generates it // note: looked in
absent_type from_the_absent_header;
