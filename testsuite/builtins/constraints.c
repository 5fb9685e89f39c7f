typedef int int4 __attribute__((vector_size(16)));
struct big { char bytes[24]; };
enum colour { RED };

void arithmetic(int i, unsigned u, double d, const int *fixed, enum colour *colour) {
    __builtin_add_overflow(i, i);
    __builtin_add_overflow(d, i, &i);
    __builtin_mul_overflow(i, i, fixed);
    __builtin_sub_overflow(i, i, colour);
    __builtin_add_overflow_p(i, i, &i);
    __builtin_clzg(i);
    __builtin_ffsg(u);
    __builtin_isnan(i);
    __builtin_isless(i, u);
    __builtin_complex(d, 1.0f);
    __builtin_fpclassify(0, 1, 2, 3, i, d);
}

void atomics(int *p, float *real, _Bool *flag, struct big *big, const int *fixed) {
    __atomic_load(big, big + 1, __ATOMIC_ACQUIRE);
    __atomic_load_n(big, __ATOMIC_ACQUIRE);
    __atomic_load(big, p, __ATOMIC_ACQUIRE);
    __atomic_fetch_add(real, 1, __ATOMIC_RELAXED);
    __atomic_fetch_or(flag, 1, __ATOMIC_RELAXED);
    __atomic_store_n(p, 1);
    __sync_fetch_and_add(*p, 1);
    __atomic_store(fixed, p, __ATOMIC_RELAXED);
}

void orders(int *p) {
    __atomic_store_n(p, 1, __ATOMIC_ACQUIRE);
}

void vectors(int4 v, int n) {
    __builtin_shuffle(v, n);
    __builtin_shufflevector(v, v, 0, 8);
    __builtin_shufflevector(v, v, 0, 1, 2);
    __builtin_convertvector(v, int);
}

void constants(void *p, int n) {
    __builtin_object_size(p, 4);
    __builtin_prefetch(p, n);
    __builtin_return_address(n);
    __builtin_alloca_with_align(n, 12);
}

void fixed(int n) {
    __builtin_va_list list;
    __builtin_va_start(list, n);
}

void variable(int first, int last, ...) {
    __builtin_va_list list;
    __builtin_va_start(list, first);
    __builtin_va_end(last);
}
