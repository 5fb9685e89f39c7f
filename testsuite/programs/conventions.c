int printf(const char *, ...);

#ifdef __x86_64__
#define FOREIGN __attribute__((ms_abi))
#else
#define FOREIGN
#endif

FOREIGN static long digits(long tens, long ones) { return tens * 10 + ones; }

long (FOREIGN *pointer)(long, long) = digits;
long (FOREIGN *without_prototype)() = digits;

int main(void) {
  printf("%ld %ld %ld\n", digits(1, 2), pointer(3, 4), without_prototype(5L, 6L));
}
