int pair(int, int);
int valid[] = { 1, 2 };
int call(void) { return pair(1, 2); }
int argument(void) { return pair(1 if 2 while 3); } // error at `if`: expected ',' or ')' before 'if'
int element[] = { 1 if 2 while 3 }; // error at `if`: expected ',' or '}' before 'if'
int numbers(void) { return pair(1 2 3 4 5 6); } // error at `2`: expected ',' or ')' before a number
