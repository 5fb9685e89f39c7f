// flags: -Wundef
#define ONE 1
#if ONE + ONE != 2 || -1 > 0 || -1 < 0u || (2 || 1 / 0) != 1 || (1 ? -1 : 0u) < 0 || 'a' != 97 || 1 << -1
#error arithmetic
#endif
#if 0
#if garbage ' "
#else junk
#endif junk
#unknown
/*
#endif
*/
#elif defined ONE && defined(ONE) && !defined TWO
int taken;
#elif 1 / 0
#else
#error the second group is taken
#endif
int *use = &taken;
#if TWO // warning: 'TWO' is not defined
#endif
#if 0 && TWO
#endif
#if 1 / 0 // error: division by zero
#endif
#if 0x7fffffffffffffff + 1 // warning: integer overflow
#endif
#if // error: no expression
#endif
#if (1 // error: expected ')'
#endif
#if 1 2 // error: expected an operator
#endif
#if "s" // error: expected an integer value
#endif
#if AT_LEAST(1) // error: function-like macro 'AT_LEAST' is not defined
#endif
#if defined 3 // error: expects a macro name
#endif
#ifdef ONE TWO // warning: extra tokens
#else ONE // warning: [-Wendif-labels] // note at `else`: the #else is here
#else // error: #else after #else
#endif
#endif // error: #endif without #if
#ifdef ONE // error: unterminated #ifdef
