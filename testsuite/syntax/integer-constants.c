// flags: -std=c23 --target=x86_64-linux-gnu
int octal = 0755, bad_octal = 089; // error at `089`: invalid digit '8': a leading 0 means octal
int binary = 0b101, bad_binary = 0b12; // error at `0b12`: invalid digit '2': a binary constant has only 0 and 1
long long suffixes = 1llu + 1ULL + 1lU;
long mixed_case = 1lL; // error at `1lL`: invalid suffix 'lL': an integer constant
int no_digits = 0x; // error at `0x`: invalid suffix 'x'
int not_floating = 1f; // error at `1f`: invalid suffix 'f'
int separated = 1'000 + 0x1'f + 0'7;
int after_prefix = 0x'1f; // error at `0x`: cannot follow the base prefix
unsigned before_suffix = 1'u; // error at `1`: must be between two digits

unsigned long long largest = 18446744073709551615u, in_hex = 0xffffffffffffffff;
unsigned long long past = 18446744073709551616u; // warning at `1`: more than 64 bits [-Winteger-constant-range]
long long largest_signed = 9223372036854775807;
unsigned long long past_signed = 9223372036854775808; // warning at `9`: too large for 'long long'; add 'u'

#define TWICE(digits) PASTE(digits, digits)
#define PASTE(a, b) a##b
#define TIMES_16(digits) TWICE(TWICE(TWICE(TWICE(digits))))
#define HEX(digits, suffix) PASTE_THREE(0x, digits, suffix) // note: macro 'HEX'
#define PASTE_THREE(a, b, c) a##b##c // note: macro 'PASTE_THREE'
#define ONES_65536 TIMES_16(TIMES_16(TIMES_16(ffff)))
static_assert(sizeof HEX(TIMES_16(ffff), uwb) == 32);
int too_wide = sizeof HEX(ONES_65536, uwb); // error at `HEX`: too large for '_BitInt(65535)'

#if 1u + 0x10 + 'a'
#endif
#if 1.0 // error at `1.0`: floating constant in '#if'
#endif
#if 2i // error at `2i`: imaginary constant in '#if'
#endif
