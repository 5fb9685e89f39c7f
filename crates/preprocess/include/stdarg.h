/* C23 7.16. A C library that asks with __need___va_list gets only __gnuc_va_list. */
#ifndef __GNUC_VA_LIST
# define __GNUC_VA_LIST
typedef __builtin_va_list __gnuc_va_list;
#endif

#ifdef __need___va_list
# undef __need___va_list
#elif !defined _STDARG_H
# define _STDARG_H
# if defined __STDC_VERSION__ && __STDC_VERSION__ > 201710L
#  define __STDC_VERSION_STDARG_H__ 202311L
#  define va_start(list, ...) __builtin_va_start(list, 0)
# else
#  define va_start(list, last) __builtin_va_start(list, last)
# endif
# define va_arg(list, type) __builtin_va_arg(list, type)
# define va_end(list) __builtin_va_end(list)
# define __va_copy(to, from) __builtin_va_copy(to, from)
# if !defined __STRICT_ANSI__ || defined __STDC_VERSION__ && __STDC_VERSION__ >= 199901L
#  define va_copy(to, from) __builtin_va_copy(to, from)
# endif
# if !defined _VA_LIST_DEFINED && !defined __DEFINED_va_list
#  define _VA_LIST_DEFINED
#  define __DEFINED_va_list
typedef __gnuc_va_list va_list;
# endif
#endif
