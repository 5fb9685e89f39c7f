int printf(const char *, ...);

#ifdef __x86_64__
#define FOREIGN __attribute__((ms_abi))
#else
#define FOREIGN
#endif

FOREIGN static long digits(long tens, long ones) { return tens * 10 + ones; }

long (FOREIGN *pointer)(long, long) = digits;

int main(void) {
  printf("%ld %ld\n", digits(1, 2), pointer(3, 4));
}
