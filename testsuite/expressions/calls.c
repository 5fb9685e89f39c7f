struct hidden give(void);
int two(int, int), any(const char *, ...), vague(); // note at `two` (2 times): declared here // note at `any`: declared here
void nothing(void);
void call(int n, int (*pointer)(int)) { // note at `n,`: declared here // note at `pointer`: declared here
  two(1); // error: too few arguments in this call of 'two': expected 2, have 1
  two(1, 2, 3); // error: too many arguments in this call of 'two': expected 2, have 3
  any(); // error: too few arguments in this call of 'any': expected at least
  any("", 1, 2.0f);
  vague(1, 2, 3);
  n(); // error: cannot call 'n' of type 'int', which is not a function or a
  (***pointer)(1);
  pointer("text"); // error: passing 'char *' to a parameter of type 'int' (argument 1 of
  any("", nothing()); // error: an expression of type 'void' has no value to use
  give(); // error: calling a function that returns the incomplete type 'struct
}
