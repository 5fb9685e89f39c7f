// flags: -fsso-struct=big-endian
struct wire { short kind; char tag; int words[2]; int *next; } wire;
struct __attribute__((scalar_storage_order("little-endian"))) native { short kind; } native;
void *kind = &wire.kind;     // error: cannot take the address of a scalar with reverse storage order
void *word = &wire.words[1]; // error: cannot take the address of a scalar with reverse storage order
void *allowed[] = {&wire, &wire.tag, &wire.next, &native.kind};
#pragma scalar_storage_order sideways // warning: malformed #pragma scalar_storage_order is ignored
