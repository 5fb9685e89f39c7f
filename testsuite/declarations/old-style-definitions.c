int promoted(int, double);
int promoted(c, f) char c; float f; { return c + f; }
int counted(int); // note at `counted`: the prototype is here
int counted(a, b) int a, b; { return a + b; } // error at `counted`: wrong number of parameters: the definition of 'counted' has 2, but its prototype has 1
int stranger(a) int a, b; { return a; } // error at `b`: no such parameter: 'b' is not in the function's identifier list
int untyped(a) { return a; } // error at `a`: implicit 'int': the type of parameter 'a' is missing [-Wimplicit-int]
int first(c) char c; { return c; }
int first(int);
int second(c) char c; { return c; } // note at `second`: earlier definition
int second(long); // error: conflicting types for 'second': 'int (long)', but it was
int none() { return 0; } // note at `none`: earlier definition
int none(int); // error: conflicting types for 'none': 'int (int)', but it was 'int
