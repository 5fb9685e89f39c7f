struct opaque;
struct opaque give(void) {} // error at `give`: incomplete return type 'struct opaque' in the definition of 'give'
void take(struct opaque value) {} // error: parameter 1 of this definition has the incomplete type
void declared(struct opaque value);
int unnamed(int) { return 0; }
int initialized(void) = 0; // error: the function 'initialized' cannot have an initializer
typedef int number = 1; // error: the typedef 'number' cannot have an initializer
inline int variable; // warning at `variable`: 'inline' applies only to functions, not to a variable [-Wignored-specifier]
