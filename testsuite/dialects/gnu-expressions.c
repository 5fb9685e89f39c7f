// flags: -pedantic
struct box { int n; };
union either { int *number; char *text; } __attribute__((transparent_union));
void take(union either);
void action(void);
int row[3];
void expressions(_Complex double plane, struct box box, void *any, int n) {
    register int fast[2];
    plane--; // warning at `-`: ISO C before C2y does not have '++' and '--' on complex numbers [-Wpedantic]
    plane = ~plane; // warning at `~`: ISO C does not have '~' for the complex conjugate [-Wpedantic]
    (void)(union either)row; // warning at `(union`: ISO C forbids a cast to a union [-Wpedantic]
    (void)(struct box)box;
    // ^ warning at `(struct`: ISO C forbids a cast to a struct or union, even of the same type [-Wpedantic]
    (void)(char *)action;
    // ^ warning at `(char`: ISO C forbids a cast between a function pointer and an object pointer [-Wpedantic]
    (void)(action < action); // warning at `<`: ISO C forbids ordered comparisons of function pointers [-Wpedantic]
    (void)(any == action); // warning at `=`: ISO C forbids comparing 'void *' with a function pointer [-Wpedantic]
    (void)(any > 0); // warning at `>`: ordered comparison of a pointer with the integer zero [-Wpedantic]
    (void)(n ? any : action); // warning at `:`: ISO C forbids '?:' between 'void *' and a function pointer [-Wpedantic]
    n ? action() : n; // warning at `:`: ISO C forbids '?:' with only one 'void' operand [-Wpedantic]
    (void)_Generic(int, int: 1);
    // ^ warning at `int`: ISO C before C2y does not have a type as the first operand of '_Generic' [-Wpedantic]
    (void)_Generic(n, void: 1, int: 2);
    // ^ warning at `void:`: ISO C before C2y does not have a '_Generic' association for 'void', which is not a complete type of fixed size [-Wpedantic]
    (void)_Countof(row); // warning at `_Countof`: ISO C before C2y does not have '_Countof' [-Wpedantic]
    (void)_Alignof(n); // warning at `_Alignof`: ISO C does not allow '_Alignof' on an expression [-Wpedantic]
    (void)sizeof(void); // warning at `sizeof`: ISO C does not allow 'sizeof' on 'void' [-Wpointer-arith]
    (void)fast[0]; // warning at `[`: ISO C forbids subscripting an array declared 'register' [-Wpedantic]
    take(row); // warning at `row`: ISO C does not have transparent unions [-Wpedantic]

    (void)(action == 0);
    (void)__alignof__(n);
    n ? action() : action();
}
