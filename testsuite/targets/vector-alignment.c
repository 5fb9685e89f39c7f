// flags: --target=mips-linux-gnu
typedef short wide __attribute__((vector_size(16)));
typedef long lowered __attribute__((aligned(2)));
_Static_assert(_Alignof(struct { wide w; }) == 8, "no more than the biggest alignment");
_Static_assert(_Alignof(struct { lowered l; wide w; }) == 16, "unless an attribute has a part in it");
