// flags: --target=x86_64-linux-gnu
#pragma GCC push_options
#pragma GCC target("avx2,bmi")
_Static_assert(__AVX2__ + __AVX__ + __SSE4_1__ + __BMI__ == 4, "");
#pragma GCC pop_options
#if defined __AVX__ || !defined __SSE2__
#error pop_options takes back only what the pragma gave
#endif
