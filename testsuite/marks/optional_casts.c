// flags: --sparse -Wsparse-all
#include "sparse.h"

void casts(void *plain, void __user *user, unsigned long address, __be32 *big) {
    user = (void __user *)plain; // warning: cast adds the address space '__user': 'void *' to 'void __user *' [-Wcast-to-as]
    address = (unsigned long)user; // warning: cast removes the address space '__user': 'void __user *' to 'unsigned long' [-Wcast-from-as]
    plain = (unsigned *)big; // warning: '__be32 *' to 'unsigned int *' [-Wbitwise-pointer]
    user = (void __user *)address;
    user = (void __user *)NULL;
    user = (void __force __user *)plain;
    big = (__be32 *)NULL;
}
