// flags: -Wstrict-prototypes -Wmissing-prototypes -Wold-style-definition
int vague(); // warning: this function declaration is not a prototype
int exported(void) { return 0; } // warning: there is no previous prototype for 'exported'
int announced(int);
int announced(n) int n; { return n; } // warning: 'announced' has an old-style definition
static int private(void) { return 0; }
int main(void) { return private(); }
