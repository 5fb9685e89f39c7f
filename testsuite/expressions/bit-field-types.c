struct flags { unsigned byte : 8; int tiny : 3; unsigned full : 32; } flags;
_Static_assert(_Generic(flags.byte, unsigned char: 1), "");
_Static_assert(_Generic(flags.full, unsigned: 1), "");
_Static_assert(_Generic(flags.tiny, int: 0, default: 1), "");
_Static_assert(_Generic(+flags.tiny, int: 1), "");
int none = _Generic(flags.tiny, int: 1);
// ^ error at `flags`: '_Generic' has no association for a bit-field of 3 bits, which only 'default' matches; cast it
