int target = 1;
extern int other __attribute__((alias("target")));
int defined_too __attribute__((alias("target"))); // error at `defined_too`: 'defined_too' cannot be both a definition and an alias
static int private __attribute__((weak)); // error at `private`: weak symbol 'private' cannot be static
void body(void) {}
void twin(void) __attribute__((alias("body"))); // note at `twin`: earlier declaration
void twin(void) {} // error: redefinition of 'twin'
