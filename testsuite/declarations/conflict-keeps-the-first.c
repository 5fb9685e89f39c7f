int scale(int); // note at `scale`: earlier declaration
int scale(double, double); // error: conflicting types for 'scale': 'int (double, double)', but
int use(void) { return scale(1); }
void named(void nothing); // error at `nothing`: a parameter cannot have type 'void'; write '(void)' alone for no parameters
