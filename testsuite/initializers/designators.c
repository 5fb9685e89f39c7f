struct point { int x, y; }; // note: 'struct point' is defined here
struct shape { struct point corners[2]; union { int radius; struct { char w, h; }; }; };
struct shape fine = { .corners[1].y = 1, .h = 2, .corners = { { 1 }, 2 } };
struct point a = { .depth = 1 }; // error: 'struct point' has no member 'depth'
struct point b = { [0] = 1 }; // error at `0`: array designator for 'struct point', which is not an array
int c[2] = { .x = 1 }; // error at `x`: member designator '.x' for 'int[2]', which is not a struct or union
int d[2] = { [2] = 1 }; // error at `2] = 1`: array designator 2 is out of bounds for 'int[2]'
int e[2] = { [-1] = 1 }; // error at `-`: array designator -1 is out of bounds for 'int[2]'
int f[2] = { [0.5] = 1 }; // error at `0`: the index in a designator must be an integer, not 'double'
struct point g = { .x.y = 1 }; // error at `y`: designator applied to 'int', which is not an array, a struct or a union
int h[9] = { [5 ... 1] = 0 }; // error at `5`: empty range in designator: 5 is greater than 1
