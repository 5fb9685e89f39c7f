int scale(int); // note at `scale`: earlier declaration
int scale(double, double); // error: conflicting types for 'scale': 'int (double, double)', but
int use(void) { return scale(1); }
void named(void nothing); // error: 'void' must be the only parameter, and have no name
