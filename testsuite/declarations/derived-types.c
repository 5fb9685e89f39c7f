int returns_array(void)[2]; // error at `returns_array`: a function cannot return an array or a function: 'returns_array' is declared to return 'int[2]'
int returns_function(void)(void); // error at `returns_function`: a function cannot return an array or a function: 'returns_function' is declared to return 'int (void)'
int functions[2](void); // error at `functions`: array of functions in the declaration of 'functions'; use an array of function pointers
void voids[2]; // error at `voids`: array of the incomplete type 'void' in the declaration of 'voids'
struct unknown unknowns[2]; // error at `unknowns`: array of the incomplete type 'struct unknown' in the declaration of 'unknowns'
int open_rows[2][]; // error at `open_rows`: array of the incomplete type 'int[]' in the declaration of 'open_rows'
int negative[-1]; // error at `negative`: negative array size in the declaration of 'negative'
int fractional[1.5]; // error at `fractional`: array size is not an integer: the size of 'fractional' has type 'double'
char enormous[-1UL / 2 + 1]; // error at `enormous`: array size is too large in the declaration of 'enormous'
int (*fine(int (*)[2]))(void);
