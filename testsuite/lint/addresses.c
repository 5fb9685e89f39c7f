// flags: -Wall
int global, table[4], other[4];
extern int optional __attribute__((weak));
int ready(void);
struct packet { int size; char data[8]; };
struct __attribute__((packed)) wire { char tag; int value; char name[4]; int list[2]; };
#define IS_SET(p) ((p) != 0)

int tests(struct packet *packet, char *text, int *p, int parameter[4]) {
    int local, r = 0;
    if (ready) r++; // warning: the address of 'ready' is never null
    if (!&local) r++; // warning: the address of 'local' is never null
    r += table && r; // warning: the address of 'table' is never null
    r += &global == 0; // warning: the address of 'global' is never null
    r += packet->data != 0; // warning: the address of 'packet->data' is never null
    if (packet->data) r++; // warning: the address of 'packet->data' is never null
    r += p + 1 == 0; // warning: the result of pointer arithmetic is never null
    r += &p[1] == 0; // warning: the address of 'p[1]' is never null
    r += text == "yes"; // warning: comparison with a string literal compares addresses, not characters; use 'strcmp'
    r += table == other; // warning: comparison of two arrays compares their addresses, not their contents
    r += text == '\0'; // warning: comparison of a pointer with a null character; did you mean to dereference the pointer?
    _Bool b = &local; // warning: the address of 'local' is never null
    if (&optional) r++;
    if (parameter) r++;
    r += IS_SET(table);
    r += &table[0] == &other[0];
    if ("text") r++;
    if (&packet->size) r++; // warning: the address of 'packet->size' is never null
    r += (void *)&global == 0; // warning: the address of 'global' is never null
    return r + b;
}

void *escapes(int which, int parameter, int *p) {
    int local, array[2];
    static int kept;
    struct packet packet;
    switch (which) {
    case 0: return &local; // warning: returning the address of the local variable 'local', which is invalid after the return
    case 1: return array + 1; // warning: returning the address of the local variable 'array', which is invalid after the return
    case 2: return packet.data; // warning: returning the address of the local variable 'packet', which is invalid after the return
    case 3: return &parameter; // warning: returning the address of the local variable 'parameter', which is invalid after the return
    case 4: return &(int){1}; // warning: returning the address of a compound literal, which is invalid after the return
    case 5: return &kept;
    default: return &p[1];
    }
}

void take(int *);
void packed(struct wire *wire) {
    take(&wire->value); // warning: unaligned pointer: a packed member of 'struct wire' may lack the alignment that 'int *' needs
    take(wire->list); // warning: unaligned pointer: a packed member of 'struct wire' may lack the alignment that 'int *' needs
    char *name = wire->name;
    void *any = &wire->value;
    take((int *)(void *)name);
    take(any);
}
