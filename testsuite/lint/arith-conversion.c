// flags: -Wconversion -Warith-conversion
void sums(char a, char b, int n, unsigned u, unsigned long size) {
  a = a + b; // warning at `a +`: implicit conversion from 'int' to 'char' may change the value [-Warith-conversion]
  a += 1; // warning at `+`: implicit conversion from 'int' to 'char' may change the value [-Warith-conversion]
  a = a + n; // warning at `a +`: implicit conversion from 'int' to 'char' may change the value [-Wconversion]
  a = a & b;
  n = size - 1;
  // ^ warning at `size`: implicit conversion from 'unsigned long' to 'int' may change the value [-Wconversion]
  n &= 0xffu;
  // ^ warning at `&`: implicit conversion from 'int' to 'unsigned int' may change the sign [-Wsign-conversion]
  n += u; // warning at `+`: implicit conversion from 'int' to 'unsigned int' may change the sign [-Wsign-conversion]
  // ^ warning at `+`: implicit conversion from 'unsigned int' to 'int' may change the sign [-Wsign-conversion]
  u &= ~1;
  // ^ warning at `&`: implicit conversion from 'int' to 'unsigned int' changes the value from -2 to 4294967294 [-Wsign-conversion]
  size = n ? n : size;
  // ^ warning at `?`: implicit conversion from 'int' to 'unsigned long' may change the sign [-Wsign-conversion]
}

// Only the operands of the last operation count, as they are after its own conversions.
void chains(char a, char b, unsigned length, unsigned count) {
  a = a + b + b; // warning at `a +`: may change the value [-Wconversion]
  a = a - 'a' + 10; // warning at `a -`: may change the value [-Warith-conversion]
  length += sizeof(int) * count; // warning at `+`: may change the value [-Wconversion]
}
