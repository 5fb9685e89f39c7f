register struct box { int bit : 1; } ; // error at `register`: 'register' in a declaration that declares no object
extern int initialized = 1;
// ^ warning at `initialized`: 'extern' variable 'initialized' has an initializer [-Wextern-initializer]
static int undefined(void); // warning at `undefined`: 'undefined' is used but never defined [-Wundefined-internal]
struct { __auto_type member; } inferred; // error at `__auto_type`: '__auto_type' needs a variable with an initializer
void local(struct box box) {
    int labelled __asm__("elsewhere");
    // ^ warning at `labelled`: 'asm' label on the local variable 'labelled' is ignored [-Wignored-specifier]
    __typeof__(box.bit) narrow; // error at `.`: 'typeof' cannot be applied to a bit-field
    __auto_type copy = box.bit; // error at `copy`: '__auto_type' cannot infer a type from a bit-field
    undefined();

    static int kept __asm__("kept");
    __typeof__(+box.bit) promoted;
}
