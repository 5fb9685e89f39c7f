// flags: -std=c23
constexpr int size = 4; // note at `size`: declared here
struct grid { int rows; struct { int columns; }; };
constexpr struct grid grid = { size, { 2 } };
int cells[grid.rows * grid.columns];
static_assert(sizeof cells == 8 * sizeof(int));
constexpr double half = 0.5;
constexpr int *nothing = nullptr;
constexpr int bare; // error at `bare`: 'constexpr' variable 'bare' needs an initializer
constexpr unsigned negative = -1; // error at `-`: 'constexpr' initializer cannot be represented exactly in 'unsigned int'
constexpr char large = 300; // error at `300`: 'constexpr' initializer cannot be represented exactly in 'char'
constexpr float inexact = 0.1; // error at `0`: 'constexpr' initializer cannot be represented exactly in 'float'
constexpr int real = 1.0; // error at `1`: a 'constexpr' integer must be initialized with an integer constant expression
constexpr int *somewhere = cells; // error at `cells`: 'constexpr' initializer is not a null pointer
constexpr volatile int changing = 1; // error at `changing`: invalid type 'const volatile int' for a 'constexpr' object: no part of it may be volatile, restrict, atomic or variably modified
typedef constexpr int named; // error at `constexpr`: conflicting storage classes: 'constexpr' cannot be combined with the one before it
constexpr struct fresh { int m; } defined_here = { 1 }; // error: a 'constexpr' declaration cannot define a type
void local(int n) {
  constexpr int varies = n; // error at `n;`: 'constexpr' initializer is not a constant expression
  size = 5; // error at `=`: read-only variable 'size' cannot be assigned to: its type is 'const int'
  switch (n) case (constexpr int){ 3 }:;
}
