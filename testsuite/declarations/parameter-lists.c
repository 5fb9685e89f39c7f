void twice(int n, int n); // error: 'n' is already declared in this parameter list // note at `n,`: the first declaration is here
void after_void(void, int); // error: 'void' must be the only parameter
void before_dots(void, ...); // error: 'void' must be the only parameter
void qualified(const void); // error: 'void' as the only parameter may not be qualified
void names_only(a, b); // error: the parameter 'a' has no type, in a declaration that is not
typedef void nothing;
void through_typedef(nothing);
void adjusted(int array[const 3], int function(void)) {
  _Static_assert(_Generic(&array, int *const *: 1), "");
  _Static_assert(_Generic(&function, int (**)(void): 1), "");
}
void clash(int n) { int n; } // error: 'n' is already a parameter of this function // note at `n)`: earlier declaration
