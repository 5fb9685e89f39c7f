// flags: -Walloc-zero -Walloca-larger-than=100
void *malloc(unsigned long), *calloc(unsigned long, unsigned long);
void *pool(int kind, unsigned long size) __attribute__((alloc_size(2)));
void use(void *);
void sizes(void) {
  use(malloc(0)); // warning at `malloc`: allocation of zero bytes [-Walloc-zero]
  use(malloc(1));
  use(calloc(4, 0)); // warning at `calloc`: allocation of zero bytes [-Walloc-zero]
  use(pool(0, 0)); // warning at `pool`: allocation of zero bytes [-Walloc-zero]
  use(malloc(-1));
  // ^ warning at `malloc`: allocation too large: 18446744073709551615 bytes, where the limit is 9223372036854775807 [-Walloc-size-larger-than]
  use(calloc(1UL << 40, 1UL << 40));
  // ^ warning at `calloc`: allocation too large: 1208925819614629174706176 bytes, where the limit is 9223372036854775807 [-Walloc-size-larger-than]
  use(__builtin_alloca(100));
  use(__builtin_alloca(101));
  // ^ warning at `__builtin_alloca`: allocation too large: 101 bytes, where the limit is 100 [-Walloca-larger-than]
}
