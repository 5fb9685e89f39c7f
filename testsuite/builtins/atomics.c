struct box { int n; };
void atomics(int *word, void *unsized, struct box box, int size) {
    __atomic_load_n(word, 9); // warning at `__atomic_load_n`: invalid memory order 9 [-Winvalid-memory-model]
    __atomic_load(unsized, unsized, __ATOMIC_RELAXED);
    // ^ error at `unsized`: argument 1 of '__atomic_load' must be a pointer to an object of constant size, not 'void *'
    __atomic_store_n(word, box, __ATOMIC_RELAXED);
    // ^ error at `box`: argument 2 of '__atomic_store_n' must be an integer or a pointer
    __atomic_always_lock_free(size, 0);
    // ^ error at `size`: argument 1 of '__atomic_always_lock_free' must be an integer constant

    __atomic_load_n(word, __ATOMIC_ACQUIRE);
    __atomic_load(&box, &box, __ATOMIC_RELAXED);
    __atomic_is_lock_free(size, 0);
}
