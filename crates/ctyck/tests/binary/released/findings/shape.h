#define SIDE(b) ((b).side)
int area(int *box) { return SIDE(box); }
