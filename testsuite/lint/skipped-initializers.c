// flags: -Wjump-misses-init
int jumps(int n) {
  if (n == 1) goto out; // warning at `goto`: 'goto' jumps past the initializer of 'late' [-Wjump-misses-init]
  if (n == 2) goto early;
  int plain;
  static int kept = 1;
early:;
  { int inner = 1; again: n += inner; } // note at `inner`: 'inner' is declared here
  int late = n; // note at `late`: 'late' is declared here
  if (n == 3) goto out;
  if (n == 4) goto again; // warning at `goto`: 'goto' jumps past the initializer of 'inner' [-Wjump-misses-init]
out:
  switch (n) {
  case 0:;
    int first = 1; // note at `first`: 'first' is declared here
  case 1: return first; // warning at `case`: 'switch' jumps past the initializer of 'first' [-Wjump-misses-init]
  }
  for (int i = 0; i < n; i++) { body:; } // note at `i =`: 'i' is declared here
  if (n == 5) goto body; // warning at `goto`: 'goto' jumps past the initializer of 'i' [-Wjump-misses-init]
  return 0;
}
