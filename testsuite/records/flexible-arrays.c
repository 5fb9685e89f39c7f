struct text { int length; char bytes[]; };
_Static_assert(sizeof(struct text) == sizeof(int), "");
struct middle { char bytes[]; int length; }; // error: a flexible array member must be the last member
struct text fixed = { 2, { 'a', 'b' } };
struct text many[] = { { 1, "a" } }; // error: a flexible array member cannot be initialized in a nested
void local(void) { struct text here = { 1, "a" }; } // error: a flexible array member can be initialized only in a static
int size = sizeof fixed.bytes; // error at `sizeof`: 'sizeof' cannot be applied to the incomplete type 'char[]'
