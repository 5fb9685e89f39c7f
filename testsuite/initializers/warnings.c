// flags: -Wall -Wextra
struct point { int x, y; }; // note at `y`: the member is declared here
struct line { struct point from, to; };
struct line zeroed = { 0 }, empty = {}, named = { .to.y = 1 };
struct line flat = { 1, 2, 3, 4 }; // warning: the braces around the initializer of a subobject are missing
struct point half = { 1 }; // warning: the member 'y' of 'struct point' has no initializer
struct point again = { .x = 1, .y = 2, .x = 3 }; // warning: this initializer overrides an earlier one
struct point backwards = { .y = 1, .x = 2 };
char unterminated[2] = "ab"; // warning: the array of 2 has no room for the string's terminating null
char marked[2] __attribute__((nonstring)) = "ab";
