// flags: -std=c17 -pedantic --target=x86_64-linux-gnu
double standard = 1LL + 0x1p0 + 1.0L + 017;
int binary = 0b1; // warning at `0b`: no binary constants before C23 [-Wpedantic]
int excused = __extension__ 0b1;
int octal = 0o17; // warning at `0o17`: ISO C has no prefix '0o' before C2y [-Wpedantic]
int bit_precise = 1wb; // warning at `1`: no suffix 'wb' or 'uwb' before C23
double _Complex integral = 1i; // warning at `1i`: ISO C has no imaginary integer constants [-Wpedantic]
double _Complex floating = 1.0i; // warning at `1`: no imaginary constants
double quad = 1.0q; // warning at `1`: the suffix 'q' is a GNU extension
double sized = 1.0f32; // warning at `1`: no suffix 'f32' before C23
char escape = '\e'; // warning at `'`: the escape sequence '\e' is a GNU extension
char delimited = '\x{41}'; // warning at `'`: ISO C has no delimited escape sequences before C2y [-Wpedantic]
char dollar[] = "\u0024", letter[] = "\u0041"; // warning at `"\u0041`: no universal character name for U+0041 before C23
int named = U'\N{SNOWMAN}'; // warning: ISO C has no named characters before C2y [-Wpedantic]
