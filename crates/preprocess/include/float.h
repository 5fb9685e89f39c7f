/* C23 5.2.5.3.3 and H.3 */
#ifndef _FLOAT_H___
#define _FLOAT_H___

#define FLT_RADIX __FLT_RADIX__
#define FLT_ROUNDS 1
#define FLT_MANT_DIG __FLT_MANT_DIG__
#define FLT_DIG __FLT_DIG__
#define FLT_MIN_EXP __FLT_MIN_EXP__
#define FLT_MIN_10_EXP __FLT_MIN_10_EXP__
#define FLT_MAX_EXP __FLT_MAX_EXP__
#define FLT_MAX_10_EXP __FLT_MAX_10_EXP__
#define FLT_MAX __FLT_MAX__
#define FLT_MIN __FLT_MIN__
#define FLT_EPSILON __FLT_EPSILON__
#define DBL_MANT_DIG __DBL_MANT_DIG__
#define DBL_DIG __DBL_DIG__
#define DBL_MIN_EXP __DBL_MIN_EXP__
#define DBL_MIN_10_EXP __DBL_MIN_10_EXP__
#define DBL_MAX_EXP __DBL_MAX_EXP__
#define DBL_MAX_10_EXP __DBL_MAX_10_EXP__
#define DBL_MAX __DBL_MAX__
#define DBL_MIN __DBL_MIN__
#define DBL_EPSILON __DBL_EPSILON__
#define LDBL_MANT_DIG __LDBL_MANT_DIG__
#define LDBL_DIG __LDBL_DIG__
#define LDBL_MIN_EXP __LDBL_MIN_EXP__
#define LDBL_MIN_10_EXP __LDBL_MIN_10_EXP__
#define LDBL_MAX_EXP __LDBL_MAX_EXP__
#define LDBL_MAX_10_EXP __LDBL_MAX_10_EXP__
#define LDBL_MAX __LDBL_MAX__
#define LDBL_MIN __LDBL_MIN__
#define LDBL_EPSILON __LDBL_EPSILON__

#if defined __STDC_VERSION__ && __STDC_VERSION__ >= 199901L
# define FLT_EVAL_METHOD __FLT_EVAL_METHOD__
# define DECIMAL_DIG __DECIMAL_DIG__
#endif

#if defined __STDC_VERSION__ && __STDC_VERSION__ >= 201112L
# define FLT_DECIMAL_DIG __FLT_DECIMAL_DIG__
# define FLT_HAS_SUBNORM __FLT_HAS_DENORM__
# define FLT_TRUE_MIN __FLT_DENORM_MIN__
# define DBL_DECIMAL_DIG __DBL_DECIMAL_DIG__
# define DBL_HAS_SUBNORM __DBL_HAS_DENORM__
# define DBL_TRUE_MIN __DBL_DENORM_MIN__
# define LDBL_DECIMAL_DIG __LDBL_DECIMAL_DIG__
# define LDBL_HAS_SUBNORM __LDBL_HAS_DENORM__
# define LDBL_TRUE_MIN __LDBL_DENORM_MIN__
#endif

#if defined __STDC_VERSION__ && __STDC_VERSION__ > 201710L
# define __STDC_VERSION_FLOAT_H__ 202311L
# define FLT_NORM_MAX __FLT_NORM_MAX__
# define FLT_IS_IEC_60559 __FLT_IS_IEC_60559__
# define DBL_NORM_MAX __DBL_NORM_MAX__
# define DBL_IS_IEC_60559 __DBL_IS_IEC_60559__
# define LDBL_NORM_MAX __LDBL_NORM_MAX__
# define LDBL_IS_IEC_60559 __LDBL_IS_IEC_60559__
# define FLT_SNAN (__builtin_nansf (""))
# define DBL_SNAN (__builtin_nans (""))
# define LDBL_SNAN (__builtin_nansl (""))
# undef INFINITY
# define INFINITY (__builtin_inff ())
# undef NAN
# define NAN (__builtin_nanf (""))
#endif

#ifdef __STDC_WANT_IEC_60559_TYPES_EXT__
# ifdef __FLT16_MANT_DIG__
#  define FLT16_MANT_DIG __FLT16_MANT_DIG__
#  define FLT16_DIG __FLT16_DIG__
#  define FLT16_MIN_EXP __FLT16_MIN_EXP__
#  define FLT16_MIN_10_EXP __FLT16_MIN_10_EXP__
#  define FLT16_MAX_EXP __FLT16_MAX_EXP__
#  define FLT16_MAX_10_EXP __FLT16_MAX_10_EXP__
#  define FLT16_MAX __FLT16_MAX__
#  define FLT16_MIN __FLT16_MIN__
#  define FLT16_EPSILON __FLT16_EPSILON__
#  define FLT16_DECIMAL_DIG __FLT16_DECIMAL_DIG__
#  define FLT16_TRUE_MIN __FLT16_DENORM_MIN__
#  define FLT16_SNAN (__builtin_nansf16 (""))
# endif
# ifdef __FLT32_MANT_DIG__
#  define FLT32_MANT_DIG __FLT32_MANT_DIG__
#  define FLT32_DIG __FLT32_DIG__
#  define FLT32_MIN_EXP __FLT32_MIN_EXP__
#  define FLT32_MIN_10_EXP __FLT32_MIN_10_EXP__
#  define FLT32_MAX_EXP __FLT32_MAX_EXP__
#  define FLT32_MAX_10_EXP __FLT32_MAX_10_EXP__
#  define FLT32_MAX __FLT32_MAX__
#  define FLT32_MIN __FLT32_MIN__
#  define FLT32_EPSILON __FLT32_EPSILON__
#  define FLT32_DECIMAL_DIG __FLT32_DECIMAL_DIG__
#  define FLT32_TRUE_MIN __FLT32_DENORM_MIN__
#  define FLT32_SNAN (__builtin_nansf32 (""))
# endif
# ifdef __FLT64_MANT_DIG__
#  define FLT64_MANT_DIG __FLT64_MANT_DIG__
#  define FLT64_DIG __FLT64_DIG__
#  define FLT64_MIN_EXP __FLT64_MIN_EXP__
#  define FLT64_MIN_10_EXP __FLT64_MIN_10_EXP__
#  define FLT64_MAX_EXP __FLT64_MAX_EXP__
#  define FLT64_MAX_10_EXP __FLT64_MAX_10_EXP__
#  define FLT64_MAX __FLT64_MAX__
#  define FLT64_MIN __FLT64_MIN__
#  define FLT64_EPSILON __FLT64_EPSILON__
#  define FLT64_DECIMAL_DIG __FLT64_DECIMAL_DIG__
#  define FLT64_TRUE_MIN __FLT64_DENORM_MIN__
#  define FLT64_SNAN (__builtin_nansf64 (""))
# endif
# ifdef __FLT128_MANT_DIG__
#  define FLT128_MANT_DIG __FLT128_MANT_DIG__
#  define FLT128_DIG __FLT128_DIG__
#  define FLT128_MIN_EXP __FLT128_MIN_EXP__
#  define FLT128_MIN_10_EXP __FLT128_MIN_10_EXP__
#  define FLT128_MAX_EXP __FLT128_MAX_EXP__
#  define FLT128_MAX_10_EXP __FLT128_MAX_10_EXP__
#  define FLT128_MAX __FLT128_MAX__
#  define FLT128_MIN __FLT128_MIN__
#  define FLT128_EPSILON __FLT128_EPSILON__
#  define FLT128_DECIMAL_DIG __FLT128_DECIMAL_DIG__
#  define FLT128_TRUE_MIN __FLT128_DENORM_MIN__
#  define FLT128_SNAN (__builtin_nansf128 (""))
# endif
# ifdef __FLT32X_MANT_DIG__
#  define FLT32X_MANT_DIG __FLT32X_MANT_DIG__
#  define FLT32X_DIG __FLT32X_DIG__
#  define FLT32X_MIN_EXP __FLT32X_MIN_EXP__
#  define FLT32X_MIN_10_EXP __FLT32X_MIN_10_EXP__
#  define FLT32X_MAX_EXP __FLT32X_MAX_EXP__
#  define FLT32X_MAX_10_EXP __FLT32X_MAX_10_EXP__
#  define FLT32X_MAX __FLT32X_MAX__
#  define FLT32X_MIN __FLT32X_MIN__
#  define FLT32X_EPSILON __FLT32X_EPSILON__
#  define FLT32X_DECIMAL_DIG __FLT32X_DECIMAL_DIG__
#  define FLT32X_TRUE_MIN __FLT32X_DENORM_MIN__
#  define FLT32X_SNAN (__builtin_nansf32x (""))
# endif
# ifdef __FLT64X_MANT_DIG__
#  define FLT64X_MANT_DIG __FLT64X_MANT_DIG__
#  define FLT64X_DIG __FLT64X_DIG__
#  define FLT64X_MIN_EXP __FLT64X_MIN_EXP__
#  define FLT64X_MIN_10_EXP __FLT64X_MIN_10_EXP__
#  define FLT64X_MAX_EXP __FLT64X_MAX_EXP__
#  define FLT64X_MAX_10_EXP __FLT64X_MAX_10_EXP__
#  define FLT64X_MAX __FLT64X_MAX__
#  define FLT64X_MIN __FLT64X_MIN__
#  define FLT64X_EPSILON __FLT64X_EPSILON__
#  define FLT64X_DECIMAL_DIG __FLT64X_DECIMAL_DIG__
#  define FLT64X_TRUE_MIN __FLT64X_DENORM_MIN__
#  define FLT64X_SNAN (__builtin_nansf64x (""))
# endif
#endif

#if defined __DEC32_MANT_DIG__ && (defined __STDC_WANT_DEC_FP__ || defined __STDC_VERSION__ && __STDC_VERSION__ > 201710L)
# define DEC_EVAL_METHOD __DEC_EVAL_METHOD__
# define DEC_INFINITY (__builtin_infd32 ())
# define DEC_NAN (__builtin_nand32 (""))
# define DEC32_MANT_DIG __DEC32_MANT_DIG__
# define DEC32_MIN_EXP __DEC32_MIN_EXP__
# define DEC32_MAX_EXP __DEC32_MAX_EXP__
# define DEC32_MAX __DEC32_MAX__
# define DEC32_MIN __DEC32_MIN__
# define DEC32_EPSILON __DEC32_EPSILON__
# define DEC32_TRUE_MIN __DEC32_SUBNORMAL_MIN__
# define DEC64_MANT_DIG __DEC64_MANT_DIG__
# define DEC64_MIN_EXP __DEC64_MIN_EXP__
# define DEC64_MAX_EXP __DEC64_MAX_EXP__
# define DEC64_MAX __DEC64_MAX__
# define DEC64_MIN __DEC64_MIN__
# define DEC64_EPSILON __DEC64_EPSILON__
# define DEC64_TRUE_MIN __DEC64_SUBNORMAL_MIN__
# define DEC128_MANT_DIG __DEC128_MANT_DIG__
# define DEC128_MIN_EXP __DEC128_MIN_EXP__
# define DEC128_MAX_EXP __DEC128_MAX_EXP__
# define DEC128_MAX __DEC128_MAX__
# define DEC128_MIN __DEC128_MIN__
# define DEC128_EPSILON __DEC128_EPSILON__
# define DEC128_TRUE_MIN __DEC128_SUBNORMAL_MIN__
# define DEC32_SNAN (__builtin_nansd32 (""))
# define DEC64_SNAN (__builtin_nansd64 (""))
# define DEC128_SNAN (__builtin_nansd128 (""))
#endif

/* mingw-w64 adds the functions that control the floating-point unit. */
#if defined __MINGW32__ && __has_include_next(<float.h>)
# include_next <float.h>
#endif
#endif
