// flags: -Wc++-compat
enum color { RED, GREEN };
void *allocate(void);
struct outer { struct inner { int n; } in; enum { NEAR } range; struct inner again; };
// ^ note at `inner`: it is defined here // note at `enum`: it is defined here
struct inner escaped;
// ^ warning at `inner`: 'struct inner' is not visible here in C++, since a struct or union holds its definition [-Wc++-compat]
int range = NEAR;
// ^ warning at `NEAR`: 'NEAR' is not visible here in C++, since a struct or union holds its definition [-Wc++-compat]
struct empty {}; // warning at `empty`: the empty 'struct empty' has size 0 in C, but 1 in C++ [-Wc++-compat]
int twice; // note at `twice`: the earlier declaration of 'twice' is here
int twice; // warning at `twice`: this is a second definition of 'twice' in C++ [-Wc++-compat]
const int unset; // warning at `unset`: the 'const' variable 'unset' needs an initializer in C++ [-Wc++-compat]
typedef int length;
struct text { length length; };
// ^ warning at `length;`: in C++, the member 'length' clashes with the typedef of that name that 'struct text' uses [-Wc++-compat]
struct fine { int length; };
int class; // warning at `class`: the name 'class' is a keyword in C++ [-Wc++-compat]
int not; // warning at `not`: the name 'not' is a keyword in C++ [-Wc++-compat]
enum color pick(int n, enum color color) {
  int *p = allocate();
  // ^ warning at `allocate`: C++ needs a cast from 'void *': initializing 'int *' with 'void *' [-Wc++-compat]
  p = (void *)0;
  color = n ? RED : GREEN;
  color = n; // warning at `=`: C++ needs a cast to an enum: assigning 'int' to 'enum color' [-Wc++-compat]
  color |= GREEN;
  // ^ warning at `|`: C++ needs a cast to an enum: assigning 'unsigned int' to 'enum color' [-Wc++-compat]
  color++; // warning at `+`: an enum cannot be incremented in C++ [-Wc++-compat]
  return 0;
  // ^ warning at `0`: C++ needs a cast to an enum: returning 'int' from a function that returns 'enum color' [-Wc++-compat]
}
