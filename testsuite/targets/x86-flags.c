// flags: -m32 -malign-double -m128bit-long-double
struct pair { int n; double d; };
_Static_assert(sizeof(struct pair) == 16 && sizeof(long double) == 16, "");
