// flags: -std=c17 -pedantic
#if (1, 1) // warning at `,`: comma operator in the condition of #if
#endif
#if 0 && (1, 1)
#endif
#define HAS_X defined X // note: macro 'HAS_X'
#if HAS_X // warning: 'defined' in a macro expansion is not portable
#endif
#warning old // warning: #warning before C23 is a GNU extension // warning: old
#ident "v1" // warning: #ident is a GNU extension
#if #cpu(none) // warning: assertions are a GNU extension
#endif
#define LOG(format, ...) format
#define NAMED(rest...) rest // warning: named variadic macro parameters are a GNU extension
#define OPTIONAL(...) __VA_OPT__(1) // warning at `__VA_OPT__`: __VA_OPT__ is not available before C23
int none = LOG(1); // warning: variadic macro 'LOG' needs an argument for its '...' before C23
int empty = LOG(1, );
int split = LOG(1,
#undef X // warning: a directive among a macro's arguments is not portable
  2);
int a$b; // warning: '$' in an identifier
# 23 // warning: this style of line directive is a GNU extension
#line 0 // warning: line number out of range: it must be from 1 to 2147483647
