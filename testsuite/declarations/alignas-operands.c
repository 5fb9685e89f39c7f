struct hidden;
_Alignas(struct hidden) int incomplete;
// ^ error at `_Alignas`: '_Alignas' cannot be applied to the incomplete type 'struct hidden'
int size = sizeof(_Alignas(8) int); // error at `_Alignas`: '_Alignas' cannot be part of a type name
typedef char spaced __attribute__((aligned(4)));
spaced row[2];
// ^ error at `row`: misaligned array elements: the size of 'spaced' (aka 'char') is not a multiple of its alignment

_Alignas(struct hidden *) int complete;
int *literal = &(_Alignas(8) int){0};
