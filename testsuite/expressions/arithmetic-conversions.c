#define IS(e, T) _Static_assert(_Generic(e, T: 1, default: 0), #e)
IS((char)1 + (short)1, int);
IS(1u + 1, unsigned);
IS(1u + 1LL, long long);
IS(1ULL + 1L, unsigned long long);
IS(1.0f + 1ULL, float);
IS(1.0f * 1.0, double);
IS(1.0f * (_Complex double)1, _Complex double);
IS(1.0L * (_Complex float)1, _Complex long double);
IS((char)1 << 1LL, int);
IS(~(unsigned char)0, int);
IS(1.0 < 2, int);
IS(1 ? 'a' : 1.0f, float);
IS((_Float32)1 + 1.0f, _Float32);
