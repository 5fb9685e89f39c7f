struct pair { char first, second; };
#define SECOND ((unsigned long)&((struct pair *)0)->second)
char outside[SECOND]; // warning: the size of the array 'outside' is not an integer constant
void inside(void) {
  struct { char bytes[SECOND]; } member;
  static char kept[SECOND]; // error: 'kept' has static storage, so its size must be a constant
  char varies[SECOND] = { 0 }; // error: an object of variable size can have only an empty
}
