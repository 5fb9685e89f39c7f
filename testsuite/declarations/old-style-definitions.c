int promoted(int, double);
int promoted(c, f) char c; float f; { return c + f; }
int counted(int); // note at `counted`: the prototype is here
int counted(a, b) int a, b; { return a + b; } // error: 'counted' is defined with 2 parameters, but its prototype
int stranger(a) int a, b; { return a; } // error: 'b' is declared as a parameter, but is not in the list
int untyped(a) { return a; } // error: the type of 'a' is missing, and defaults to 'int'
int first(c) char c; { return c; }
int first(int);
int second(c) char c; { return c; } // note at `second`: earlier definition
int second(long); // error: conflicting types for 'second': 'int (long)', but it was
int none() { return 0; } // note at `none`: earlier definition
int none(int); // error: conflicting types for 'none': 'int (int)', but it was 'int
