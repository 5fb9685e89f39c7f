// flags: -std=c23 -pedantic
int alignment = alignof(int[]); // error at `alignof`: '_Alignof' cannot be applied to the incomplete type 'int[]'
int largest = _Maxof(int); // warning at `_Maxof`: ISO C does not have '_Maxof' [-Wpedantic]

void features(int n) {
  if (int half = n / 2) n = half;
  // ^ warning at `int`: ISO C before C2y does not have declarations in the condition of 'if' and 'switch' [-Wpedantic]
  (static_assert(1), n++);
  // ^ warning at `static_assert`: ISO C before C2y does not have static assertions in expressions [-Wpedantic]
outer:
  while (n) {
    while (n--) continue outer;
    // ^ warning at `outer`: ISO C before C2y does not have a label after 'continue' [-Wpedantic]
    break outer; // warning at `outer`: ISO C before C2y does not have a label after 'break' [-Wpedantic]
  }
}
