// flags: -std=c11 -fasm -undef
#if defined __GNUC__ || defined __linux__ || __STDC_VERSION__ != 201112L
#error "-undef leaves only the standard's macros"
#endif
typeof(1) count asm("total");
