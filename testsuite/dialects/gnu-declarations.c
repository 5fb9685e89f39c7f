// flags: -pedantic
_Complex alone; // warning at `_Complex`: ISO C does not allow '_Complex' alone; write 'double _Complex' [-Wpedantic]
_Complex int gaussian; // warning at `_Complex`: ISO C does not have complex integer types [-Wpedantic]
register long stack __asm__("rsp");
// ^ warning at `stack`: ISO C does not allow 'register' on the file-scope variable 'stack' [-Wpedantic]
static int open[];
// ^ warning at `open`: ISO C does not allow the static variable 'open' to have the incomplete type 'int[]' [-Wpedantic]
// ^ warning at `open`: array 'open' is assumed to have one element [-Wtentative-definition-array]
typedef void action(void);
const action qualified; // warning at `const`: ISO C forbids qualified function types [-Wpedantic]
struct tail { int n; char data[]; };
struct tail tails[2];
// ^ warning at `tails`: ISO C forbids an array of 'struct tail', which has a flexible array member [-Wpedantic]
struct holder { int n; struct tail tail; };
// ^ warning at `tail;`: ISO C forbids a member of the type 'struct tail', which has a flexible array member [-Wpedantic]
struct only { char data[]; };
// ^ warning at `data`: a flexible array member in a struct with no other named member is a GNU extension [-Wpedantic]
union either { int n; char data[]; };
// ^ warning at `data`: a flexible array member in a union is a GNU extension [-Wpedantic]
struct extra { int n;; }; // warning at `; }`: ISO C does not allow an extra ';' in a struct or union [-Wpedantic]
void outer(int n) {
    auto void inner(void); // warning at `inner`: ISO C does not allow 'auto' on a function [-Wpedantic]
    void inner(void) {} // warning at `inner`: ISO C forbids nested functions [-Wpedantic]
    struct { int (*row)[n]; } local;
    // ^ warning at `row`: ISO C does not allow the member 'row' to have a variably modified type [-Wpedantic]
}

__extension__ _Complex int quiet;
struct tail *pointers[2];
