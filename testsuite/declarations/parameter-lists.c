void twice(int n, int n); // error at `n)`: duplicate parameter 'n' // note at `n,`: the first declaration is here
void after_void(void, int); // error: 'void' must be the only parameter
void before_dots(void, ...); // error: 'void' must be the only parameter
void qualified(const void); // error at `const`: 'void' as the only parameter cannot have a qualifier or a storage class
void names_only(a, b); // error at `a,`: missing parameter type: 'a' is only a name, which is allowed only in a function definition [-Wdeclaration-missing-parameter-type]
typedef void nothing;
void through_typedef(nothing);
void adjusted(int array[const 3], int function(void)) {
  _Static_assert(_Generic(&array, int *const *: 1), "");
  _Static_assert(_Generic(&function, int (**)(void): 1), "");
}
void clash(int n) { int n; } // error at `n;`: redeclaration of 'n', which is a parameter of this function // note at `n)`: earlier declaration
