// flags: --compiler=clang
_Static_assert(__builtin_bitreverse8(0x03) == 0xc0 && __builtin_rotateleft16(0x8001, 1) == 3, "");
_Static_assert(__builtin_rotateright32(1, 33) == 0x80000000u && __c11_atomic_is_lock_free(4), "");

long atomics(_Atomic long *counter, _Atomic(char *) *cursor, long plain) {
  __c11_atomic_init(counter, 0);
  __c11_atomic_store(counter, 1, __ATOMIC_RELEASE);
  char *old = __c11_atomic_fetch_add(cursor, 2, __ATOMIC_RELAXED);
  __builtin_assume(__builtin_align_up(old, 8) >= old);
  __c11_atomic_compare_exchange_weak(counter, &plain, 2, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  __c11_atomic_load(&plain, __ATOMIC_ACQUIRE); // error: must be a pointer to an atomic type
  return __c11_atomic_load(counter, __ATOMIC_ACQUIRE);
}
