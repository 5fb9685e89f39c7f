// flags: -Wall -Wextra
struct point { int x, y; }; // note at `y`: the member is declared here
struct line { struct point from, to; };
struct line zeroed = { 0 }, empty = {}, named = { .to.y = 1 };
struct line flat = { 1, 2, 3, 4 }; // warning at `1`: missing braces around the initializer of a nested array, struct or union [-Wmissing-braces]
struct point half = { 1 }; // warning at `}`: missing initializer for the member 'y' of 'struct point' [-Wmissing-field-initializers]
struct point again = { .x = 1, .y = 2, .x = 3 }; // warning: this initializer overrides an earlier one
struct point backwards = { .y = 1, .x = 2 };
char unterminated[2] = "ab"; // warning at `"`: unterminated string: the array of 2 has no room for the terminating null; mark it 'nonstring' if that is intended [-Wunterminated-string-initialization]
char marked[2] __attribute__((nonstring)) = "ab";
