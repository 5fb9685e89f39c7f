typedef int row[3];
typedef void action(void);
restrict int number; // error: 'restrict' needs a pointer to an object, and not 'int'
action *restrict callback; // error: 'restrict' needs a pointer to an object, and not 'action *'
int *restrict pointers[2];
_Atomic row atomic_row; // error: '_Atomic' cannot be applied to 'row'
_Atomic(const int) atomic_const; // error: '_Atomic' cannot be applied to the qualified type 'const
const row fixed = {1, 2, 3};
_Static_assert(_Generic(&fixed[0], const int *: 1), "the element has the array's qualifiers");
_Static_assert(_Generic((_Atomic int *)0, int *: 0, default: 1), "atomic is its own type");
void write(void) { fixed[0] = 1; } // error: cannot assign to this expression, which has the read-only
