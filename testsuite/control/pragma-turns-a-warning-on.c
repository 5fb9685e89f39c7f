void before(int *p) { *p + 1; }

#pragma GCC diagnostic warning "-Wunused"
void after(int *p) { *p + 1; } // warning: [-Wunused-value]

#pragma GCC diagnostic warning "-Wint-conversion"
int *lowered = 1; // warning: [-Wint-conversion]
