// flags: --compiler=clang -fblocks -Wall
typedef int (^transform)(int);
void each(void (^)(int item));
void each(void (^visit)(int));
void keep(const void *);
void (^global)(void) = ^{ keep(0); };
int ^broken; // error: block pointer to 'int', which is not a function

int total(int base) {
  __block int sum = 0;
  transform add = ^(int n) { return n + base; };
  double (^half)(void) = ^double { return 1; };
  each(^(int item) { sum += add(item); });
  keep(add);
  return add ? sum + half() + ^{ return 1; }() : 0;
}

int function(int);
void mistakes(int base) {                      // note: declared here
  each(^(int item) { base = item; });          // error: 'base'
  transform wrong = ^(int n) { return 1.5; };  // error: 'double (^)(int)'
  transform plain = function;                  // error: incompatible types
}
