// flags: -pedantic
struct hidden;
void repeated(a, a) int a; {} // error at `a)`: duplicate parameter 'a' in the identifier list
void empty(a) int; int a; {} // warning at `int`: empty declaration: no parameter is declared here [-Wpedantic]
void initialized(a) int a = 1; {} // error at `a =`: parameter 'a' cannot have an initializer
void incomplete(a) struct hidden a; {} // error at `a;`: parameter 'a' has the incomplete type 'struct hidden'
void narrow(char);
void narrow(a) char a; {}
// ^ warning at `a;`: parameter 'a' does not match the prototype after the default promotions [-Wpedantic]
void other(int); // note at `other`: the prototype is here
void other(a) int *a; {} // error at `a;`: conflicting types for parameter 'a': 'int *', but the prototype has 'int'

void promoted(int, double);
void promoted(a, b) char a; float b; {}
