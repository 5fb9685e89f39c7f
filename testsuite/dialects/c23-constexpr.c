// flags: -std=c23
constexpr int size = 4; // note at `size`: declared here
struct grid { int rows; struct { int columns; }; };
constexpr struct grid grid = { size, { 2 } };
int cells[grid.rows * grid.columns];
static_assert(sizeof cells == 8 * sizeof(int));
constexpr double half = 0.5;
constexpr int *nothing = nullptr;
constexpr int bare; // error: the 'constexpr' object 'bare' needs an initializer
constexpr unsigned negative = -1; // error: the value of the 'constexpr' initializer cannot be
constexpr char large = 300; // error: the value of the 'constexpr' initializer cannot be
constexpr float inexact = 0.1; // error: the value of the 'constexpr' initializer cannot be
constexpr int real = 1.0; // error: the initializer of a 'constexpr' integer is not an integer
constexpr int *somewhere = cells; // error: the initializer of a 'constexpr' object is not a null
constexpr volatile int changing = 1; // error: a 'constexpr' object cannot have the type 'const volatile
typedef constexpr int named; // error: 'constexpr' cannot be combined with the storage class before
constexpr struct fresh { int m; } defined_here = { 1 }; // error: a 'constexpr' declaration cannot define a type
void local(int n) {
  constexpr int varies = n; // error: the initializer of a 'constexpr' object is not a constant
  size = 5; // error: cannot assign to the variable 'size', which has the
  switch (n) case (constexpr int){ 3 }:;
}
