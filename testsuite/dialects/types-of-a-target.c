// flags: -m32
__int128 wide; // error at `__int128`: '__int128' is not supported on this target
long long widest;
