#
#ident "fine"
#ident 3 // error at `3`: #ident expects a string, not '3'
#+ // error at `+`: expected a directive after '#', not '+'
#zzqqxx // error at `zzqqxx`: invalid directive #zzqqxx
#if 1) // error at `)`: ')' without '('
#endif
#if defined(X // error: expected ')' after 'defined(X'
#endif
#if defined(X) || defined X
#endif
#include_next <stddef.h> // warning: #include_next in the main file
int a = __has_include(<stddef.h>); // error at `__has_include`: '__has_include' can only appear in a preprocessor directive
#if __has_attribute(3) // error at `3`: '__has_attribute' expects a name, not '3'
#endif
#include 3 // error at `3`: #include expects "FILE" or <FILE>, not '3'
#define OPEN <stddef.h
#include OPEN // error: expected '>' to end the header name
# 30 "directives.c" 7 // error at `7`: invalid flag '7' in a line marker
