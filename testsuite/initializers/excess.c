int array[2] = { 1, 2, 3 }; // warning: excess elements in the initializer of 'int[2]'
int scalar = { 1, 2 }; // warning: excess elements in the initializer of a scalar
struct { int only; } record = { 1, 2 }; // warning: excess elements in the initializer of 'struct <anonymous>'
union { int a, b; } either = { 1, 2 }; // warning: excess elements in the initializer of 'union <anonymous>'
char text[2] = "abc"; // warning at `"`: initializer string is too long: it has 3 characters, but the array holds only 2 [-Wexcess-initializers]
char after[] = { "ab", 'c' }; // error: excess elements after the string that initializes this array
int wrapped[1] = { { 1 } }; // warning: braces around the initializer of a scalar
struct one { int only; } listed = { 1, { 2 } }; // error: no member of 'struct one' is left for this list
int designated = { 1, [0] = 2 }; // error: designator in the initializer of the scalar type 'int'
