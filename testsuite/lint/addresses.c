// flags: -Wall
int global, table[4], other[4];
extern int optional __attribute__((weak));
int ready(void);
struct packet { int size; char data[8]; };
struct __attribute__((packed)) wire { char tag; int value; char name[4]; int list[2]; };
#define IS_SET(p) ((p) != 0)

int tests(struct packet *packet, char *text, int *p, int parameter[4]) {
    int local, r = 0;
    if (ready) r++;
    if (!&local) r++;
    r += table && r;
    r += &global == 0;
    r += packet->data != 0;
    if (packet->data) r++;
    r += p + 1 == 0;
    r += &p[1] == 0;
    r += text == "yes";
    r += table == other;
    r += text == '\0';
    _Bool b = &local;
    if (&optional) r++;
    if (parameter) r++;
    r += IS_SET(table);
    r += &table[0] == &other[0];
    if ("text") r++;
    if (&packet->size) r++;
    r += (void *)&global == 0;
    return r + b;
}

void *escapes(int which, int parameter, int *p) {
    int local, array[2];
    static int kept;
    struct packet packet;
    switch (which) {
    case 0: return &local;
    case 1: return array + 1;
    case 2: return packet.data;
    case 3: return &parameter;
    case 4: return &(int){1};
    case 5: return &kept;
    default: return &p[1];
    }
}

void take(int *);
void packed(struct wire *wire) {
    take(&wire->value);
    take(wire->list);
    char *name = wire->name;
    void *any = &wire->value;
    take((int *)(void *)name);
    take(any);
}
