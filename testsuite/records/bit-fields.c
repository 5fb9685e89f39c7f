struct widths {
  int negative : -1; // error at `negative`: negative width for bit-field 'negative'
  int wide : 33; // error at `wide`: bit-field 'wide' is wider than its type, whose width is 32
  _Bool truth : 2; // error at `truth`: bit-field 'truth' is wider than its type, whose width is 1
  int named : 0; // error at `named`: bit-field 'named' has zero width, which only an unnamed bit-field may have
  float real : 3; // error at `real`: invalid type for bit-field 'real': 'float' is not a complete, non-atomic integer type
  int *pointer : 3; // error at `pointer`: invalid type for bit-field 'pointer': 'int *' is not a complete, non-atomic integer type
  int : 0;
};
struct flags { unsigned small : 31, full : 32; long big : 40; } flags;
_Static_assert(_Generic(+flags.small, int: 1), "promotes by its width");
_Static_assert(_Generic(+flags.full, unsigned: 1), "");
_Static_assert(_Generic(-(flags.small = 1), int: 1), "");
void *address = &flags.small; // error: cannot take the address of a bit-field
int size = sizeof flags.small; // error: 'sizeof' cannot be applied to a bit-field
