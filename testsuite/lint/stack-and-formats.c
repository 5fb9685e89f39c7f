// flags: -Walloca -Wsuggest-attribute=format -Wformat=2 -Winit-self -Wuninitialized
int vprintf(const char *, __builtin_va_list);
unsigned long stamp(const char *) __attribute__((format(strftime, 1, 0)));
void use(void *);
void stack(int n) { use(__builtin_alloca(n)); }
// ^ warning at `__builtin_alloca`: use of 'alloca', which cannot report that the stack is full [-Walloca]
void unmarked(const char *format, __builtin_va_list list) { vprintf(format, list); }
// ^ warning at `vprintf`: 'unmarked' passes a format on, and could have the attribute 'format' [-Wmissing-format-attribute]
__attribute__((format(printf, 1, 0))) void marked(const char *format, __builtin_va_list list) { vprintf(format, list); }
void fixed(__builtin_va_list list) { vprintf("%d", list); }
void date(const char *format) { stamp(format); }
// ^ warning at `format);`: format string is not a literal, so it is not checked [-Wformat-nonliteral]
int self(void) { int n = n; return n; } // warning at `n =`: 'n' is initialized with itself [-Winit-self]
