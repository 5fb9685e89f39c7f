struct widths {
  int negative : -1; // error: the width of the bit-field 'negative' is negative
  int wide : 33; // error: the width of the bit-field 'wide' exceeds the 32 bits of its
  _Bool truth : 2; // error: the width of the bit-field 'truth' exceeds the 1 bits of its
  int named : 0; // error: the bit-field 'named' has a name, so its width cannot be
  float real : 3; // error: the bit-field 'real' has the type 'float', which is not a
  int *pointer : 3; // error: the bit-field 'pointer' has the type 'int *', which is not a
  int : 0;
};
struct flags { unsigned small : 31, full : 32; long big : 40; } flags;
_Static_assert(_Generic(+flags.small, int: 1), "promotes by its width");
_Static_assert(_Generic(+flags.full, unsigned: 1), "");
_Static_assert(_Generic(-(flags.small = 1), int: 1), "");
void *address = &flags.small; // error: cannot take the address of a bit-field
int size = sizeof flags.small; // error: 'sizeof' cannot be applied to a bit-field
