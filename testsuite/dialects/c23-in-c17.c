// flags: -std=c17 -pedantic
_BitInt(7) seven; // warning at `_BitInt`: ISO C before C23 does not have '_BitInt' [-Wpedantic]
enum small : char { SMALL };
// ^ warning at `char`: ISO C before C23 does not have enums with a fixed underlying type [-Wpedantic]
void only(...); // warning at `.`: ISO C before C23 needs a named parameter before '...' [-Wpedantic]
void unnamed(int) {} // warning at `int`: ISO C before C23 needs a name for each parameter of a definition [-Wpedantic]
_Static_assert(1); // warning at `_Static_assert`: ISO C before C23 needs a message in '_Static_assert' [-Wpedantic]
void literals(int (*row)[2]) {
    (void)(static int){1};
    // ^ warning at `(static`: ISO C before C23 does not allow a storage class in a compound literal [-Wpedantic]
    const int (*fixed)[2] = row;
    // ^ warning at `row`: ISO C before C23 forbids converting between pointers to arrays with different qualifiers: initializing 'const int (*)[2]' with 'int (*)[2]' [-Wpedantic]
}

__extension__ _BitInt(9) nine;
void declared(int);
