int; // warning: this declaration does not declare anything
struct { int member; }; // warning: this declaration does not declare anything
struct named { int member; };
enum { ALONE };
static struct stored { int member; }; // warning: the storage class, qualifier or alignment is useless, since
inline struct inlined { int member; }; // error: a function specifier in a declaration that declares no
