// flags: -O2 -fno-strict-aliasing -Wall
int bits(float f) { return *(int *)&f; }
