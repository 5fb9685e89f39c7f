// flags: --compiler=clang
#define OVERLOAD __attribute__((overloadable))
char OVERLOAD pick(int);
short OVERLOAD pick(double);
int OVERLOAD pick(const char *);
long long OVERLOAD pick(int, ...);
short OVERLOAD pick(double n) { return n; }

_Static_assert(sizeof pick(1) == 1 && sizeof pick((short)1) == 1, "exact, and by promotion");
_Static_assert(sizeof pick(1.0f) == 2 && sizeof pick("") == 4 && sizeof pick(1, 2) == 8, "");

struct point { int x; } point;
int none(void) { return pick(point); } // error: no overload of 'pick' takes (struct point)

char plain(char);
short OVERLOAD plain(short);
_Static_assert(sizeof plain((char)1) == 1 && sizeof plain((short)1) == 2, "one may lack the attribute");

static inline int OVERLOAD checked(char *const text __attribute__((pass_object_size(0)))) { return *text; }
static inline int OVERLOAD checked(char *text) { return *text; }
int either(char *text) { return checked(text); }

int clash(int);  // note: 'clash'
int clash(long); // error: conflicting types
