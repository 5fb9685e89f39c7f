// flags: --parser=lang-c
void mixed(int a) int b; {}
// ^ error at `int b`: lang-c takes this for an old-style parameter, though it follows a prototype; the default parser reads more of C than lang-c does
void old(a) int a; {}
