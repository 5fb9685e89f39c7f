int target = 1;
extern int other __attribute__((alias("target")));
int defined_too __attribute__((alias("target"))); // error: 'defined_too' is defined, so it cannot also be an alias
static int private __attribute__((weak)); // error: 'private' is static, so it cannot be weak
void body(void) {}
void twin(void) __attribute__((alias("body"))); // note at `twin`: earlier declaration
void twin(void) {} // error: redefinition of 'twin'
