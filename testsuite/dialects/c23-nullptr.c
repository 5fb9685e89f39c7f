// flags: -std=c23
typeof(nullptr) null;
void use(int *p, bool b, int n) {
  p = nullptr;
  p = null;
  b = null;
  null = 0;
  b = p == null || null == 0 || !null;
  p = n ? p : null;
  n = nullptr; // error at `=`: incompatible types: assigning 'nullptr_t' to 'int'
  null = p; // error at `=`: incompatible types: assigning 'int *' to 'nullptr_t'
  (int)nullptr; // error: cannot cast 'nullptr_t' to 'int'
  null < p; // error: invalid operands to binary '<': 'nullptr_t' and 'int *'
  null + 1; // error: invalid operands to binary '+': 'nullptr_t' and 'int'
}
