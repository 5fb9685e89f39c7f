_Static_assert(2 + 3 * 4 == 14 && 20 - 6 - 4 == 10 && 64 / 4 / 2 == 8, "");
_Static_assert((1 << 2 + 1) == 8 && (1 < 2 == 1) && (6 & 3 ^ 1 | 8) == 11, "");
_Static_assert((0 && 0 || 1) && (1 || 0 && 0), "");
_Static_assert((0 ? 1 : 0 ? 2 : 3) == 3 && (1 ? 0 ? 4 : 5 : 6) == 5, "");
_Static_assert(-(char)1 * 2 == -2 && sizeof(char) - 1 == 0 && !0 + 1 == 2, "");
_Static_assert(sizeof (char[]){1, 2, 3} == 3 && sizeof (char[]){1, 2, 3}[0] == 1, "");
extern char *(*table[3])[5];
_Static_assert(sizeof table == 3 * sizeof(void *) && sizeof *table[0] == 5 * sizeof(void *), "");
