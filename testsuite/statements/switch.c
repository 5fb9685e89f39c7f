void select(int n, double d, char c, int *p) {
  switch (d) { case 1:; } // error: 'switch' needs an integer, and not 'double'
  switch (p) { default:; } // error: 'switch' needs an integer, and not 'int *'
  switch (n) {
  case 1: // note at `case`: the value is first used here
  case 2 - 1: // error: duplicate case value 1
  case n: // error: the case label is not an integer constant
  case 1.5: // error: the case label has the type 'double', and must be an integer
  case 10 ... 20: // note at `case`: the value is first used here
  case 15: // error: duplicate case value 15
  default: // note at `default`: the first one is here
  default:; // error: this switch already has a 'default'
  }
  switch (n) { case 1: switch (c) { case 1: default:; } default:; }
  case 3:; // error: 'case' is not within a switch
}
