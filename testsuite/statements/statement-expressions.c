int outside = ({ 1; }); // error: a statement expression is allowed only inside a function
int inside(int n) {
  _Static_assert(_Generic(({ n; 1.0; }), double: 1), "");
  _Static_assert(_Generic(({ char text[2]; text; }), char *: 1), "");
  n = ({ __label__ done; goto done; done: n; }) + ({ __label__ done; goto done; done: 1; });
  n = ({ if (n) {} }); // error at `(`: 'void' expression used as a value
  goto within; // error at `goto`: 'goto' jumps into a statement expression
  return ({ within: n; }); // note at `(`: the statement expression starts here
}
