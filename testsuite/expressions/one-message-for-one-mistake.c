struct pair { int first; struct missing second; }; // error at `second`: member 'second' has the incomplete type 'struct missing'
struct pair value = { 1, { 2, 3 } };
int use(void) {
  int n = value.second.anything + 1;
  int *p = nowhere; // error: 'nowhere' is undeclared
  return n + nowhere[2] + *p + helper(n)->member; // error: implicit declaration of function 'helper'
}
