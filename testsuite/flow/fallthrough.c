// flags: -Wimplicit-fallthrough
void act(int);
_Noreturn void die(void);

void cases(int n) {
  switch (n) {
  case 0:
    act(0); // warning: may fall through
  case 1: // note at `case`: add 'break;'
    if (n) { // warning: may fall through
      act(1);
      break;
    }
  case 2: // note at `case`: add 'break;'
    act(2); // warning: may fall through
    /* no break */
  case 3: // note at `case`: add 'break;'
  case 4:;
  case 5:
    act(5);
    __attribute__((fallthrough));
  case 6:
    if (n) { act(6); __attribute__((fallthrough)); } else return;
  case 7:
    act(7);
    /* Falls through. */
  case 8:
    act(8); // fall-thru
  case 9:
    die();
  case 10:
    if (n) return; else break;
  case 20: {
    int shared = n;
    act(shared);
  case 21:
    act(21);
    break;
  }
  case 11:
    act(11);
  case 12:
    break;
  case 13:
    act(13);
  shared:
  case 14:
    if (n--) goto shared;
  default:;
  }
}
