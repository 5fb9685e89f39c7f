// flags: -Wall -Wno-error=int-conversion -isystem system
#include <library.h>

int f(int n) {
  IDLE(n);
  return NOTHING; // warning: [-Wint-conversion]
}
