// flags: -mx32 -mlong-double-64
_Static_assert(sizeof(void *) == 4 && sizeof(__int128) == 16 && __ILP32__ && __x86_64__, "");
_Static_assert(sizeof(long double) == 8 && sizeof(_Float64x) == 16, "");
