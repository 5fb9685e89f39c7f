struct box { int n; int *pointer; int row[2]; };
struct empty {};
const char *outside = __func__;
// ^ warning at `__func__`: '__func__' is not defined outside a function [-Wpredefined-identifier-outside-function]
void invalid(struct box box, _Atomic struct box shared, struct empty *none, _Decimal32 money, char small, int n) {
    register int fast[2];
    box--; // error at `-`: invalid operand: a value of type 'struct box' cannot be decremented
    (n + 1)(); // error at `n`: cannot call a value of type 'int', which is not a function or a pointer to one
    n[1]; // error at `[`: cannot subscript 'int', which is not an array, a pointer or a vector
    fast + 1; // error at `fast`: 'register' array cannot decay to a pointer, because it has no address
    money + 1.0; // error at `+`: cannot mix decimal and binary floating types: '_Decimal32' and 'double'
    none - none; // error at `-`: cannot subtract pointers to 'struct empty', whose size is zero
    shared.n; // warning at `.`: member access '.n' on an atomic struct or union is undefined behavior [-Watomic-access]
    (void *)small;
    // ^ warning at `(`: integer cast to a pointer of a different size: 'char' to 'void *' [-Wint-to-pointer-cast]
    _Countof(box.pointer); // error at `_Countof`: '_Countof' needs an array, not 'int *'
    __builtin_offsetof(struct box, pointer[1]); // error at `1`: 'offsetof' can subscript only an array, not 'int *'
    _Generic((int (*)[])0, int (*)[1]: 1, int (*)[2]: 2);
    // ^ error at `int (*)[2`: 'int (*)[]' matches several associations of '_Generic'

    money + 1;
    (void *)(long)small;
    _Countof(box.row);
    __builtin_offsetof(struct box, row[1]);
}
