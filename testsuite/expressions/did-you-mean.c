struct buffer { int length; }; // note: 'struct buffer' is defined here
int measure(struct buffer *buffer, int factor) {
  int total = buffer->lenght; // error: 'struct buffer' has no member 'lenght' // guess: `lenght` -> `length`
  total *= factr; // error: 'factr' is undeclared // guess: `factr` -> `factor`
  total += factr;
  return mesure(buffer, total); // error: implicit declaration of function 'mesure' // guess: `mesure` -> `measure`
}
void *standard(void) { return NULL; } // error: 'NULL' is undeclared
