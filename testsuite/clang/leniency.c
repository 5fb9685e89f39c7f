// flags: --compiler=clang -Wno-gnu-folding-constant
// What clang accepts and gcc does not.
const int count = 3;
int table[count];
enum { NEXT = count + 1 };
int choose(int n) {
  static int kept[count];
  int filled[count] = {0};
  switch (n) { case count: return kept[0]; }
  return filled[0];
}

int late(void) __attribute__((cold)) { return 'moov'; }
int __cdecl convention(void), (__stdcall *pointer)(int);
__private_extern__ int hidden;

__attribute__((warn_unused_result)) int save(void);
void discard(void) {
  (void)save();
  save(); // warning: ignoring the result of 'save'
}

struct __attribute__((capability("mutex"))) mutex { int held; } lock;
int balance __attribute__((guarded_by(lock)));
void take(struct mutex *m) __attribute__((acquire_capability(m), no_thread_safety_analysis));
typedef int handle __attribute__((swift_newtype(struct)));
__attribute__((noipa)) void of_gcc(void); // warning: unknown attribute 'noipa'

struct three { char c[3]; };
_Static_assert(sizeof(_Atomic struct three) == 4 && _Alignof(_Atomic struct three) == 4, "");
