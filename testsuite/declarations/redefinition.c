int once = 1;
int once;
int once = 2; // error: redefinition of 'once'
void body(void) {}
void body(void) {} // error: redefinition of 'body'
typedef int number;
typedef int number;
typedef long number; // error: conflicting types for the typedef 'number': 'long', but it
enum { RED };
int RED; // error: 'RED' is redeclared as a variable, but it was an enumerator
enum { GREEN, GREEN }; // error: redeclaration of 'GREEN' in the same scope
void vm(int n) { typedef int row[n]; typedef int row[n]; } // error: the typedef 'row' is variably modified, so it cannot be
const int fixed;
int fixed; // error: conflicting types for 'fixed': 'int', but it was 'const int'
