// flags: -pedantic
struct tail { int n; char data[]; };
int range[4] = { [0 ... 3] = 1 }; // warning at `.`: ISO C does not have ranges in designators [-Wpedantic]
int nested = {{ 1 }};
// ^ warning at `{ 1`: ISO C allows only one pair of braces around the initializer of a scalar [-Wpedantic]
// ^ warning at `{ 1`: braces around the initializer of a scalar [-Wbraced-scalar-init]
struct tail tail = { 1, "text" }; // warning at `"`: ISO C forbids initializing a flexible array member [-Wpedantic]
int none[] = {}; // warning at `{`: ISO C before C23 forbids empty initializer braces [-Wpedantic]
// ^ warning at `{`: ISO C does not allow an empty initializer for an array of unknown size [-Wpedantic]
char text[] = ("text"); // warning at `"`: ISO C forbids initializing an array with a string in parentheses [-Wpedantic]

int braced = { 1 };
char plain[] = { "text" };
