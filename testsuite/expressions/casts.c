struct box { int side; } box;
union either { int whole; float real; };
void cast(int *p, double d) {
  (void)box;
  (int)box; // error: cannot cast 'struct box' to 'int'
  (struct box)1; // error: cannot cast 'int' to 'struct box'
  (int[2])p; // error: cannot cast 'int *' to 'int[2]'
  (double)p; // error: cannot cast 'int *' to 'double'
  (int *)d; // error: cannot cast 'double' to 'int *'
  (char)p; // warning at `(`: pointer cast to an integer of a different size: 'int *' to 'char' [-Wpointer-to-int-cast]
  (union either)1;
  (union either)d; // error: cannot cast to 'union either', which has no member of type
  (int)(void)0; // error at `(void`: 'void' expression used as a value
}
