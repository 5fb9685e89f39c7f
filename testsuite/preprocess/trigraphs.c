// flags: -std=c17 -Wall
_Static_assert((1 ??! 2) == 3, ""); // warning at `??!`: trigraph '??!' converted to '|'
