void select(int n, double d, char c, int *p) {
  switch (d) { case 1:; } // error at `d`: 'switch' value must be an integer, not 'double'
  switch (p) { default:; } // error at `p`: 'switch' value must be an integer, not 'int *'
  switch (n) {
  case 1: // note at `case`: the value is first used here
  case 2 - 1: // error: duplicate case value 1
  case n: // error: the case label is not an integer constant
  case 1.5: // error at `1`: the case label must be an integer, not 'double'
  case 10 ... 20: // note at `case`: the value is first used here
  case 15: // error: duplicate case value 15
  default: // note at `default`: it first appears here
  default:; // error at `default`: duplicate 'default' label in this switch
  }
  switch (n) { case 1: switch (c) { case 1: default:; } default:; }
  case 3:; // error: 'case' is not within a switch
}
