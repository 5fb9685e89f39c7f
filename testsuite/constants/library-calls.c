static const char name[] = "volume";
unsigned long length = __builtin_strlen(name + 2);
const char *vowel = __builtin_strchr("volume", 'u');
const char *tail = __builtin_strstr("volume", "me");
char second = name[1], third = "volume"[2];
_Static_assert(__builtin_strncmp("volume", "volt", 3) == 0, "");
_Static_assert(__builtin_memcmp("ab", "ac", 2) < 0, "");
_Static_assert(__builtin_strspn("aab", "a") == 2, "");
_Static_assert(__builtin_strlen("a\0b") == 1, "");
_Static_assert(__builtin_pow(2, 10) == 1024, "");
_Static_assert(__builtin_floor(-1.5) == -2, "");
double sine = __builtin_sin(1), root = __builtin_sqrt(2);
double undefined = __builtin_sqrt(-1);
// ^ error at `__builtin_sqrt`: initializer is not a constant, as it must be for a global or static object
char buffer[8];
unsigned long unknown = __builtin_strlen(buffer);
// ^ error at `__builtin_strlen`: initializer is not a constant, as it must be for a global or static object

// Past the range of a double, and within that of a long double.
long double wide[] = { __builtin_expl(1000), __builtin_powl(10, -400), __builtin_tgammal(200), __builtin_coshl(-900) };
_Static_assert(__builtin_expl(1000) > 1.97e434L && __builtin_expl(1000) < 1.98e434L, "");
double too_large = __builtin_exp(1000); // error: not a constant
