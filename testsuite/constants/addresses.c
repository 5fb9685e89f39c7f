int object, array[4];
struct { int first, second; } pair;
void function(void);
int *a = &object, *b = array + 2, *c = &array[3] - 1, *d = &pair.second, *e = 1 ? &object : 0;
void (*f)(void) = function, (*g)(void) = &*function;
char *text = "abc" + 1;
long as_integer = (long)&object + 4, apart = &array[3] - &array[1];
_Bool exists = &object;
int *literal = (int[]){ 1, 2 };
short narrow = (short)(long)&object; // error at `(`: initializer is not a constant, as it must be for a global or static object
int value = object; // error at `object`: initializer is not a constant, as it must be for a global or static object
int *copied = a; // error at `a`: initializer is not a constant, as it must be for a global or static object
_Thread_local int own;
int *moving = &own; // error at `&`: initializer is not a constant, as it must be for a global or static object
void local(int n) {
  static int kept, *fine = &kept;
  static int *gone = &n; // error at `&`: initializer is not a constant, as it must be for a global or static object
}
