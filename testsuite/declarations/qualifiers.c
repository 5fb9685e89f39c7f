typedef int row[3];
typedef void action(void);
restrict int number; // error at `restrict`: 'restrict' applies only to pointers to objects, not to 'int'
action *restrict callback; // error at `restrict`: 'restrict' applies only to pointers to objects, not to 'action *' (aka 'void (*)(void)')
int *restrict pointers[2];
_Atomic row atomic_row; // error at `_Atomic`: '_Atomic' cannot be applied to the array or function type 'row' (aka 'int[3]')
_Atomic(const int) atomic_const; // error: '_Atomic' cannot be applied to the qualified type 'const
const row fixed = {1, 2, 3};
_Static_assert(_Generic(&fixed[0], const int *: 1), "the element has the array's qualifiers");
_Static_assert(_Generic((_Atomic int *)0, int *: 0, default: 1), "atomic is its own type");
void write(void) { fixed[0] = 1; } // error at `=`: read-only expression cannot be assigned to: its type is 'const int'
