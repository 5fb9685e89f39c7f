int; // warning at `int`: empty declaration: nothing is declared here [-Wempty-declaration]
struct { int member; }; // warning at `struct`: empty declaration: nothing is declared here [-Wempty-declaration]
struct named { int member; };
enum { ALONE };
static struct stored { int member; }; // warning at `static`: useless storage class, qualifier or alignment: no variable is declared here [-Wempty-declaration]
inline struct inlined { int member; }; // error at `inline`: 'inline' or '_Noreturn' in a declaration that declares no function
