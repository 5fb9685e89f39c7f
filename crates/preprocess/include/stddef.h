/* C23 7.21. A C library asks for single parts with __need_NAME, and may define a type itself under gcc's guards. */
#if !defined __need_size_t && !defined __need_ptrdiff_t && !defined __need_wchar_t && !defined __need_wint_t \
    && !defined __need_NULL
# ifndef _STDDEF_H
#  define _STDDEF_H
#  define _STDDEF_H_
#  define __need_size_t
#  define __need_ptrdiff_t
#  define __need_wchar_t
#  define __need_NULL
#  ifdef __MINGW32__
#   if __has_include_next(<stddef.h>)
#    include_next <stddef.h>
#   endif
#  endif
#  undef offsetof
#  define offsetof(type, member) __builtin_offsetof (type, member)
#  if defined __STDC_VERSION__ && __STDC_VERSION__ >= 201112L && !defined _GCC_MAX_ALIGN_T
#   define _GCC_MAX_ALIGN_T
typedef struct {
  long long __integer __attribute__((__aligned__(__alignof__(long long))));
  long double __floating __attribute__((__aligned__(__alignof__(long double))));
#   if defined __i386__ && defined __SIZEOF_FLOAT128__
  __float128 __quad;
#   endif
} max_align_t;
#  endif
#  if defined __STDC_VERSION__ && __STDC_VERSION__ > 201710L
#   define __STDC_VERSION_STDDEF_H__ 202311L
#   define unreachable() (__builtin_unreachable ())
typedef __typeof__(nullptr) nullptr_t;
#  endif
# endif
#endif

#ifdef __need_ptrdiff_t
# undef __need_ptrdiff_t
# if !defined _PTRDIFF_T && !defined _PTRDIFF_T_ && !defined __DEFINED_ptrdiff_t
#  define _PTRDIFF_T
#  define _PTRDIFF_T_
#  define _PTRDIFF_T_DECLARED
#  define __DEFINED_ptrdiff_t
typedef __PTRDIFF_TYPE__ ptrdiff_t;
# endif
#endif

#ifdef __need_size_t
# undef __need_size_t
# if !defined _SIZE_T && !defined _SIZE_T_DEFINED && !defined _SIZE_T_DECLARED && !defined __DEFINED_size_t
#  define _SIZE_T
#  define _SIZE_T_DEFINED
#  define _SIZE_T_DECLARED
#  define __DEFINED_size_t
#  define __size_t
typedef __SIZE_TYPE__ size_t;
# endif
#endif

#ifdef __need_wchar_t
# undef __need_wchar_t
# if !defined _WCHAR_T && !defined _WCHAR_T_DEFINED && !defined _WCHAR_T_DECLARED && !defined __DEFINED_wchar_t
#  define _WCHAR_T
#  define _WCHAR_T_DEFINED
#  define _WCHAR_T_DECLARED
#  define __DEFINED_wchar_t
typedef __WCHAR_TYPE__ wchar_t;
# endif
#endif

#ifdef __need_wint_t
# undef __need_wint_t
# ifndef _WINT_T
#  define _WINT_T
typedef __WINT_TYPE__ wint_t;
# endif
#endif

#ifdef __need_NULL
# undef __need_NULL
# undef NULL
# define NULL ((void *)0)
#endif
