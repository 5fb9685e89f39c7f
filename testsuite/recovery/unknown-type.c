typedef unsigned short uint16_t;
uint32_t word; // error: unknown type name 'uint32_t'; it is declared in <stdint.h>
uint32_t again(uint32_t);
struct log {
    FILE *file; // error: it is declared in <stdio.h>
    widget (*make)(void); // error: unknown type name 'widget'
};
void take(int count, gadget); // error: unknown type name 'gadget'
EXPORT int exported(void); // error: unknown name 'EXPORT' in a declaration
int f(struct log *log)
{
    handle *h = 0; // error: unknown type name 'handle'
    widget w = log->make(); // error: unknown type name 'widget'
    take(sizeof(widget), w.anything);
    return (uint32_t)word + h->field + exported();
}
