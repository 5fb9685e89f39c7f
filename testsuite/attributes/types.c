#define SAME(a, b) _Static_assert(__builtin_types_compatible_p(a, b), #a)
typedef int byte __attribute__((mode(QI)));
typedef unsigned word __attribute__((__mode__(__word__)));
typedef float extended __attribute__((mode(XF)));
typedef _Complex float pair __attribute__((mode(DC)));
SAME(byte, signed char);
SAME(word, unsigned long);
SAME(extended, long double);
SAME(pair, _Complex double);
typedef int unknown __attribute__((mode(ZZ))); // error at `mode`: invalid attribute 'mode': it names 'ZZ', which is not a machine mode of this target
typedef int unsuited __attribute__((mode(SF))); // error at `mode`: invalid attribute 'mode': it cannot give 'int' the mode 'SF'

typedef int int4 __attribute__((vector_size(16)));
int *to_vector __attribute__((vector_size(16)));
SAME(__typeof__(to_vector), int4 *);
typedef int int3 __attribute__((vector_size(12))); // error at `vector_size`: invalid attribute 'vector_size': it needs 4 times a power of 2, not 12
typedef _Bool flags __attribute__((vector_size(16))); // error at `vector_size`: invalid attribute 'vector_size': it cannot make a vector of '_Bool'

typedef long loose __attribute__((aligned(1)));
_Static_assert(_Alignof(loose) == 1, "a typedef can lower the alignment");

void stop(int *, int *) __attribute__((noreturn, nonnull(2), aligned(16)));
_Static_assert(__builtin_has_attribute(stop, noreturn) && !__builtin_has_attribute(stop, cold), "");
_Static_assert(__builtin_has_attribute(stop, nonnull(2)) && !__builtin_has_attribute(stop, nonnull(1)), "");
_Static_assert(__builtin_has_attribute(stop, aligned(16)) && !__builtin_has_attribute(stop, aligned(8)), "");
