struct point { int x, y; };
struct shape { struct point corners[2]; union { int radius; struct { char w, h; }; }; };
struct shape fine = { .corners[1].y = 1, .h = 2, .corners = { { 1 }, 2 } };
struct point a = { .depth = 1 }; // error: 'struct point' has no member 'depth'
struct point b = { [0] = 1 }; // error: an index is designated in 'struct point', which is not an
int c[2] = { .x = 1 }; // error: the member 'x' is designated in 'int[2]', which is not a
int d[2] = { [2] = 1 }; // error: the index 2 is outside the bounds of 'int[2]'
int e[2] = { [-1] = 1 }; // error: the index -1 is outside the bounds of 'int[2]'
int f[2] = { [0.5] = 1 }; // error: the index in a designator has the type 'double', and must be
struct point g = { .x.y = 1 }; // error: a designator reaches into 'int', which is not an array, a
int h[9] = { [5 ... 1] = 0 }; // error: the range from 5 to 1 is empty
