struct pair { char first, second; };
#define SECOND ((unsigned long)&((struct pair *)0)->second)
char outside[SECOND]; // warning at `outside`: variable length array at file scope: the size of 'outside' is not an integer constant expression [-Wfolded-array-size]
void inside(void) {
  struct { char bytes[SECOND]; } member;
  static char kept[SECOND]; // error at `kept`: static variable 'kept' cannot have a variable size
  char varies[SECOND] = { 0 }; // error at `{`: a variable-sized object cannot have an initializer other than '{}'
}
