// flags: --sparse
#include "sparse.h"

struct device { int status; int queue[4]; int __private secret; };
int __iomem counter;
int *trailing __iomem;

int accesses(int __iomem *reg, struct device __iomem *device, struct device *own) {
    int n = *reg; // warning: direct dereference of the 'noderef' type 'int __iomem' [-Wnoderef]
    reg[1] = n; // warning: direct dereference
    ++*reg; // warning: direct dereference
    *reg |= 1; // warning: direct dereference
    *own = *device; // warning: direct dereference of the 'noderef' type 'struct device __iomem'
    n = device->status; // warning: direct access to member 'status' of the 'noderef' type 'int __iomem'
    n = device->queue[2]; // warning: direct dereference
    n = own->secret; // warning: direct access to member 'secret' of the 'noderef' type 'int __noderef'
    n = *trailing; // warning: direct access to 'trailing' of the 'noderef' type 'int *__iomem'
    __asm__("" : : "r"(*reg)); // warning: direct dereference
    return counter; // warning: direct access to 'counter'
}

int not_accesses(int __iomem *reg, struct device __iomem *device, struct device *own) {
    reg = &*reg;
    reg = &device->queue[1];
    reg = &counter;
    __asm__("" : "=m"(*reg) : "m"(device->status));
    void *any = &own->secret;
    int *plain = &own->secret; // warning: only one type is 'noderef': initializing 'int *' with 'int __noderef *' [-Wnoderef]
    return sizeof *reg + (0 ? *reg : 1) + *(typeof(own->secret) __force *)&own->secret;
}

int __iomem exported;
extern typeof(exported) exported;
int after_export(void) { return exported; } // warning: direct access to 'exported'
extern int __iomem defined; // note: 'defined' is declared here
int defined; // warning: 'defined' is redeclared as 'int', but it was 'int __iomem'
