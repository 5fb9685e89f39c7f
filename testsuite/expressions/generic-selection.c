const int fixed;
char text[3];
_Static_assert(_Generic(fixed, int: 1, const int: 0), "qualifiers drop");
_Static_assert(_Generic(text, char *: 1), "arrays decay");
_Static_assert(_Generic(text[0], signed char: 0, unsigned char: 0, char: 1), "");
int none = _Generic(1, long: 1); // error: '_Generic' has no association for 'int'
int twice = _Generic(1, int: 1, signed: 2); // error at `signed`: duplicate association for 'int' in '_Generic' // note at `int:`: the first association is here
int defaults = _Generic(1, default: 1, default: 2); // error at `default: 2`: duplicate 'default' in '_Generic'
void select(int n) {
  _Generic(n, int: n) = 1;
  _Generic(n, int (*)[n]: 1, default: 0);
}
