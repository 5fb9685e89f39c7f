// flags: -Wall -Wextra
struct inner { struct { int a, b; } first; int second; };
struct outer { struct inner inner; int last; };
struct outer zeroed = { { 0 } }, mixed = { { 0 }, 1 };
struct outer partial = { { { 1 }, 2 }, 3 }; // warning: the member 'b' of 'struct <anonymous>' has no initializer
