int object, array[4];
struct { int first, second; } pair;
void function(void);
int *a = &object, *b = array + 2, *c = &array[3] - 1, *d = &pair.second, *e = 1 ? &object : 0;
void (*f)(void) = function, (*g)(void) = &*function;
char *text = "abc" + 1;
long as_integer = (long)&object + 4, apart = &array[3] - &array[1];
_Bool exists = &object;
int *literal = (int[]){ 1, 2 };
short narrow = (short)(long)&object; // error: the initializer of an object with static storage is not a
int value = object; // error: the initializer of an object with static storage is not a
int *copied = a; // error: the initializer of an object with static storage is not a
_Thread_local int own;
int *moving = &own; // error: the initializer of an object with static storage is not a
void local(int n) {
  static int kept, *fine = &kept;
  static int *gone = &n; // error: the initializer of an object with static storage is not a
}
