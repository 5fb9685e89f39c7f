// flags: --parser=lang-c
int standard(int a, int b) { return a ? a : b; }
int gnu(int a, int b) { return a ?: b; } // error at `:`: lang-c cannot parse the code at ':'; the default parser reads more
