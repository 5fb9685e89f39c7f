#define SAME(a, b) _Static_assert((a) == (b), #a)
#define TYPE(e, t) _Static_assert(_Generic((e), t: 1, default: 0), #e)
int variable;
struct record { int first; char name[10]; long last; } record;

SAME(__builtin_clz(1), 31);
SAME(__builtin_clzll(1), 63);
SAME(__builtin_ctz(40), 3);
SAME(__builtin_ffs(0), 0);
SAME(__builtin_ffsl(1L << 40), 41);
SAME(__builtin_popcount(-1), 32);
SAME(__builtin_parity(7), 1);
SAME(__builtin_clrsb(-1), 31);
SAME(__builtin_bswap16(0x1234), 0x3412);
SAME(__builtin_bswap64(0xff), 0xff00000000000000);
SAME(__builtin_abs(-3), 3);
SAME(__builtin_strlen("ab\0c"), 2);
SAME(__builtin_strcmp("a", "b") < 0, 1);
SAME(__builtin_expect(5, 0), 5);

SAME(__builtin_clzg((unsigned char)1), 7);
SAME(__builtin_ctzg(0u, -1), -1);
SAME(__builtin_stdc_bit_ceil(5u), 8);
SAME(__builtin_stdc_bit_floor(5u), 4);
SAME(__builtin_stdc_bit_width(5u), 3);
SAME(__builtin_stdc_first_leading_zero((unsigned char)0xf0), 5);
SAME(__builtin_stdc_rotate_left((unsigned char)0x81, 1), 3);
SAME(__builtin_stdc_rotate_right(1u, 33), 0x80000000);
TYPE(__builtin_stdc_bit_floor((unsigned short)1), unsigned short);

SAME(__builtin_add_overflow_p(2147483647, 1, 0), 1);
SAME(__builtin_add_overflow_p(2147483647, 1, 0u), 0);
SAME(__builtin_sub_overflow_p(0, 1, 0u), 1);
SAME(__builtin_mul_overflow_p(-64, 2, (signed char)0), 0);
SAME(__builtin_mul_overflow_p(-64, -2, (signed char)0), 1);

SAME(__builtin_constant_p(1 + 2), 1);
SAME(__builtin_constant_p("text"), 1);
SAME(__builtin_constant_p(variable), 0);
SAME(__builtin_classify_type(variable), 1);
SAME(__builtin_classify_type(record.name), 5);
SAME(__builtin_classify_type(record), 12);
SAME(__builtin_LINE(), __LINE__);
SAME(__builtin_object_size(record.name, 0), 20);
SAME(__builtin_object_size(&record.name[2], 1), 8);
SAME(__atomic_always_lock_free(4, 0), 1);
SAME(__atomic_always_lock_free(3, 0), 0);

SAME(__builtin_isinf_sign(-__builtin_inf()), -1);
SAME(__builtin_isnan(__builtin_nanf("")), 1);
SAME(__builtin_isunordered(1, __builtin_nan("")), 1);
SAME(__builtin_fpclassify(0, 1, 2, 3, 4, 1e-310), 3);
double root = __builtin_sqrt(2), sign = __builtin_copysign(1, -0.0);
_Complex float unit = __builtin_complex(0.0f, 1.0f);
const char *file = __builtin_FILE();
