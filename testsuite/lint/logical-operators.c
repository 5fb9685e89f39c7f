// flags: -Wlogical-op -Wduplicated-branches
#define LIMIT 4
#define OTHER 4
#define EITHER(a, b) ((a) || (b))
int next(void);
void act(int);
void logic(int n, int m, int *p) {
  act(n < 0 && n > 9); // warning at `&`: '&&' of these two tests is always false [-Wlogical-op]
  act(n != 1 || n != 2); // warning at `|`: '||' of these two tests is always true [-Wlogical-op]
  act(n == 1 && n == 2); // warning at `&`: '&&' of these two tests is always false [-Wlogical-op]
  act(n >= 0 || n < 5); // warning at `|`: '||' of these two tests is always true [-Wlogical-op]
  act(n > 0 && n < 9);
  act(n < 0 || n > 9);
  act(n < 0 && m > 9);
  act(n > 3 && n > 3); // warning at `&`: both operands of '&&' are the same [-Wlogical-op]
  act(p || p);
  act(next() && next());
  act(EITHER(n, n));
  act(n && 4); // warning at `&`: '&&' with the constant 4; did you mean '&'? [-Wlogical-op]
  act(n || 1);
  act(n > 0 && 4);
}
int branches(int n, int m) {
  if (n) act(m + 1); else act(m + 1);
  // ^ warning at `if`: both branches of this 'if' are the same [-Wduplicated-branches]
  if (n) { m++; act(m); } else { m++; act(m); }
  // ^ warning at `if`: both branches of this 'if' are the same [-Wduplicated-branches]
  if (n) act(1); else act(2);
  if (n) act(LIMIT); else act(OTHER);
  if (n) {} else {}
  if (n == 1) m = 1; else if (n == 2) m = 2; else m = 2;
  // ^ warning at `if (n == 2`: both branches of this 'if' are the same [-Wduplicated-branches]
  act(n ? m : m); // warning at `?`: both arms of this '?:' are the same [-Wduplicated-branches]
  act(n ? LIMIT : OTHER);
  if (m) return 1; else return 1; // warning at `if`: both branches of this 'if' are the same [-Wduplicated-branches]
}
