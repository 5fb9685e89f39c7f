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
  pointer("text"); // error at `"`: conversion from pointer to integer without a cast: passing 'char *' where 'int' is expected (argument 1 of 'pointer') [-Wint-conversion]
  any("", nothing()); // error at `nothing`: 'void' expression used as a value
  give(); // error at `give`: call of a function with the incomplete return type 'struct hidden'
}
