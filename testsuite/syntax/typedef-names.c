typedef int T;
typedef char U;
void hidden_by_parameter(int T) { T * 2; }
void prototype_scope_ends(int T);
T after_prototype;
void hidden_by_declarator(void) { T T = 1, n = T * 2; (void)n; }
void hidden_by_enumerator(enum { T } e) { int n = T + e; (void)n; } // warning: inside a parameter list
void enumerator_starts_late(void) { enum { T = sizeof(T), V = T }; _Static_assert(V == sizeof(int), ""); }
void loop_scope_ends(void) { for (int T = 0; T < 1; T++) ; T n = 0; (void)n; }
void condition_scope_ends(void) { if (sizeof(enum { T })) { int n = T; (void)n; } T n = 0; (void)n; }
void label(void) { T: goto T; }
struct members { T T; unsigned U : 3; const T : 3; };
void function_parameter(int (T));
void function_parameter(int (*)(int));
int (*returns_function(int U))(int T) { T n = U; (void)n; return 0; }
int misuse(void) { return T; } // error: expected an expression, but 'T' is a type
