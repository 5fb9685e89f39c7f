int once = 1; // note at `once`: earlier definition
int once;
int once = 2; // error: redefinition of 'once'
void body(void) {} // note at `body`: earlier definition
void body(void) {} // error: redefinition of 'body'
typedef int number;
typedef int number; // note at `number`: earlier declaration
typedef long number; // error: conflicting types for the typedef 'number': 'long', but it
enum { RED }; // note at `RED`: earlier declaration
int RED; // error: 'RED' is redeclared as a variable, but it was an enumerator
enum { GREEN, GREEN }; // error: redeclaration of 'GREEN' in the same scope // note at `GREEN`: earlier declaration
void vm(int n) { typedef int row[n]; typedef int row[n]; } // error at `row[n]; }`: redefinition of the variably modified typedef 'row' // note at `row`: earlier declaration
const int fixed; // note at `fixed`: earlier declaration
int fixed; // error: conflicting types for 'fixed': 'int', but it was 'const int'
