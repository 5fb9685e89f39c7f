struct self { struct self *next; struct self whole; }; // error: the member 'whole' has the incomplete type 'struct self'
struct twice { int size; char size; }; // error: 'struct twice' already has a member 'size' // note at `size`: the first 'size' is here
struct method { int run(void); }; // error: the member 'run' is declared as a function
struct nothing { void gap; }; // error: the member 'gap' has the incomplete type 'void'
struct outer { int id; union { struct { int id; }; long other; }; }; // error: 'struct outer' already has a member 'id' // note at `id`: the first 'id' is here
struct anonymous { struct { int x; union { int y; }; }; } value;
int *inner = &value.y;
struct named { int member; };
struct holder { struct named; int own; }; // warning: this declaration does not declare a member
