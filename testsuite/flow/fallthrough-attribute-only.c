// flags: -Wimplicit-fallthrough=5
int cases(int n) {
  switch (n) {
  case 0:
    n++; // warning: may fall through
    /* FALLTHROUGH */
  case 1: // note at `case`: add 'break;'
    n++;
    __attribute__((fallthrough));
  default:
    return n;
  }
}
