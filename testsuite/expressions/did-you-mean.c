struct buffer { int length; };
int measure(struct buffer *buffer, int factor) {
  int total = buffer->lenght; // error: 'struct buffer' has no member 'lenght'
  total *= factr; // error: 'factr' is undeclared
  total += factr;
  return mesure(buffer, total); // error: implicit declaration of function 'mesure'
}
void *standard(void) { return NULL; } // error: 'NULL' is undeclared
