#include "shape.h"
int count;
int next(void) { return count + 1
}
void idle(void) {
	const char *name = "é", old;
	count = *name;
}
