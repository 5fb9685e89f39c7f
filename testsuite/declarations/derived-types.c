int returns_array(void)[2]; // error: 'returns_array' is declared as a function that returns
int returns_function(void)(void); // error: 'returns_function' is declared as a function that returns
int functions[2](void); // error: 'functions' is declared as an array of functions
void voids[2]; // error: 'voids' is declared as an array of the incomplete type
struct unknown unknowns[2]; // error: 'unknowns' is declared as an array of the incomplete type
int open_rows[2][]; // error: 'open_rows' is declared as an array of the incomplete type
int negative[-1]; // error: the size of the array 'negative' is negative
int fractional[1.5]; // error: the size of the array 'fractional' has the type 'double'
char enormous[-1UL / 2 + 1]; // error: the array 'enormous' is too large
int (*fine(int (*)[2]))(void);
