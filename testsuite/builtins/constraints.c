typedef int int4 __attribute__((vector_size(16)));
struct big { char bytes[24]; };
enum colour { RED };

void arithmetic(int i, unsigned u, double d, const int *fixed, enum colour *colour) {
    __builtin_add_overflow(i, i); // error: too few arguments to '__builtin_add_overflow': expected 3, have 2
    __builtin_add_overflow(d, i, &i); // error: argument 1 of '__builtin_add_overflow' must be an integer
    __builtin_mul_overflow(i, i, fixed); // error at `fixed`: argument 3 of '__builtin_mul_overflow' must be a pointer to a modifiable integer other than a 'bool' or an enum
    __builtin_sub_overflow(i, i, colour); // error at `colour`: argument 3 of '__builtin_sub_overflow' must be a pointer to a modifiable integer other than a 'bool' or an enum
    __builtin_add_overflow_p(i, i, &i); // error at `&`: argument 3 of '__builtin_add_overflow_p' must be an integer other than a 'bool' or an enum
    __builtin_clzg(i); // error: argument 1 of '__builtin_clzg' must be an unsigned integer
    __builtin_ffsg(u); // error: argument 1 of '__builtin_ffsg' must be a signed integer
    __builtin_isnan(i); // error: argument 1 of '__builtin_isnan' must be a real floating value
    __builtin_isless(i, u); // error: argument 1 of '__builtin_isless' must be a real floating value
    __builtin_complex(d, 1.0f); // error: argument 2 of '__builtin_complex' must be of the same type as the first
    __builtin_fpclassify(0, 1, 2, 3, i, d); // error: argument 5 of '__builtin_fpclassify' must be an integer constant
}

void atomics(int *p, float *real, _Bool *flag, struct big *big, const int *fixed) {
    __atomic_load(big, big + 1, __ATOMIC_ACQUIRE);
    __atomic_load_n(big, __ATOMIC_ACQUIRE); // error at `big`: argument 1 of '__atomic_load_n' must be a pointer to an integer or to a pointer, not 'struct big *'
    __atomic_load(big, p, __ATOMIC_ACQUIRE); // error: 2 of '__atomic_load' must be a pointer to an object as large as the first
    __atomic_fetch_add(real, 1, __ATOMIC_RELAXED); // error at `real`: argument 1 of '__atomic_fetch_add' must be a pointer to an integer or to a pointer, not 'float *'
    __atomic_fetch_or(flag, 1, __ATOMIC_RELAXED); // error at `flag`: argument 1 of '__atomic_fetch_or' must be a pointer to an integer or to a pointer, not '_Bool *'
    __atomic_store_n(p, 1); // error: too few arguments to '__atomic_store_n': expected 3, have 2
    __sync_fetch_and_add(*p, 1); // error at `*`: argument 1 of '__sync_fetch_and_add' must be a pointer to an integer or to a pointer, not 'int'
    __atomic_store(fixed, p, __ATOMIC_RELAXED); // warning: [-Wdiscarded-qualifiers]
}

void orders(int *p) {
    __builtin_prefetch(p, 0, 4); // warning at `4`: argument 3 of '__builtin_prefetch' is out of range: expected 0 to 3 [-Wargument-outside-range]
    __atomic_store_n(p, 1, __ATOMIC_ACQUIRE); // warning at `__atomic_store_n`: invalid memory order 'memory_order_acquire' for this argument of '__atomic_store_n' [-Winvalid-memory-model]
}

void vectors(int4 v, int n) {
    __builtin_shuffle(v, n); // error at `n)`: argument 2 of '__builtin_shuffle' must be an integer vector with the length and element size of the first
    __builtin_shufflevector(v, v, 0, 8); // error: argument 4 of '__builtin_shufflevector' must be a constant from -1 to 7
    __builtin_shufflevector(v, v, 0, 1, 2); // error at `__builtin_shufflevector`: invalid vector length 3: the number of indices must be a power of 2
    __builtin_convertvector(v, int); // error at `__builtin_convertvector`: '__builtin_convertvector' needs two vector types of the same length, not 'int4' (aka 'int __attribute__((vector_size(16)))') and 'int'
}

void constants(void *p, int n) {
    __builtin_object_size(p, 4); // error: argument 2 of '__builtin_object_size' must be a constant from 0 to 3
    __builtin_prefetch(p, n); // error: argument 2 of '__builtin_prefetch' must be an integer constant
    __builtin_return_address(n); // error: argument 1 of '__builtin_return_address' must be an integer constant
    __builtin_alloca_with_align(n, 12); // error: argument 2 of '__builtin_alloca_with_align' must be a power of 2 of at least 8 bits
}

static inline void decided_by_the_caller(void *p, int rw) { __builtin_prefetch(p, rw); }

void fixed(int n) {
    __builtin_va_list list;
    __builtin_va_start(list, n); // error: 'va_start' is used in a function without '...'
}

void variable(int first, int last, ...) {
    __builtin_va_list list;
    __builtin_va_start(list, first); // warning: the second argument of 'va_start' is not the last parameter
    __builtin_va_end(last); // error at `last`: expected a 'va_list', not 'int'
}
