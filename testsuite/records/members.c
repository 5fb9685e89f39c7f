struct self { struct self *next; struct self whole; }; // error at `whole`: member 'whole' has the incomplete type 'struct self'
struct twice { int size; char size; }; // error at `size; }`: duplicate member 'size' in 'struct twice' // note at `size`: the first 'size' is here
struct method { int run(void); }; // error at `run`: member 'run' cannot be a function; use a function pointer
struct nothing { void gap; }; // error at `gap`: member 'gap' has the incomplete type 'void'
struct outer { int id; union { struct { int id; }; long other; }; }; // error at `id; }`: duplicate member 'id' in 'struct outer' // note at `id`: the first 'id' is here
struct anonymous { struct { int x; union { int y; }; }; } value;
int *inner = &value.y;
struct named { int member; };
struct holder { struct named; int own; }; // warning at `struct named`: empty declaration: no member is declared here [-Wempty-declaration]
