// flags: -O2 -Wall
struct pair { int a, b; };
typedef int __attribute__((may_alias)) any_int;
int puns(float f, int n, struct pair pair, float *p, char *text) {
  char bytes[4] = "";
  n += *(int *)&f;
  // ^ warning at `(`: type punning breaks the strict aliasing rule: 'f' has type 'float', but is accessed as 'int'; use 'memcpy' or a union [-Wstrict-aliasing]
  n += *(unsigned *)&n;
  n += *(char *)&f;
  n += *(any_int *)&f;
  n += *(int *)&pair;
  n += *(int *)p;
  n += *(int *)(void *)&f;
  n += *(short *)&pair.b;
  // ^ warning at `(`: type punning breaks the strict aliasing rule: 'pair.b' has type 'int', but is accessed as 'short'; use 'memcpy' or a union [-Wstrict-aliasing]
  n += ((struct pair *)&f)->a;
  // ^ warning at `(struct`: type punning breaks the strict aliasing rule: 'f' has type 'float', but is accessed as 'struct pair'; use 'memcpy' or a union [-Wstrict-aliasing]
  n += *(int *)bytes;
  n += !*(void **)&text;
  return n;
}
