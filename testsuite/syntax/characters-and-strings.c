// flags: -std=gnu23
int characters[] = { 'a', '\0', '\'', '\377', '\xff', L'\x100', u8'a', u'é', U'\U0010FFFF', '\e' };
int empty = ''; // error at `''`: character constant is empty
int two_units = u8'é'; // error at `u8`: must be one code unit
int several = 'abcd'; // warning at `'`: multi-character constant, whose value depends on the compiler [-Wmultichar]
int too_many = 'abcde'; // warning at `'`: too long, and loses its first characters [-Wcharacter-range]

char escapes[] = "\\d \1234 \x{41} \o{101} \u{e9} \u00e9";
char unknown[] = "a" "\d"; // warning at `"\d`: unknown escape sequence '\d'; write '\\' for a backslash
char no_digits[] = "\xg"; // error at `"`: missing hex digits after '\x'
char big_hex[] = "\x100"; // warning at `"`: hex escape sequence is out of range for 8 bits
char big_octal[] = "\400"; // warning at `"`: octal escape sequence is out of range
const void *big_wide = u"\x10000"; // warning at `u"`: out of range for 16 bits
char unclosed[] = "\x{41"; // error at `"`: a delimited escape sequence needs digits and then a '}'
char incomplete[] = "\u12"; // error at `"`: incomplete universal character name: '\u' takes 4 digits
char surrogate[] = "\ud800"; // error at `"`: invalid universal character name: U+D800
char outside[] = "\U00110000"; // warning at `"`: U+110000 is outside Unicode

const void *joined = "a" L"b" "c" L"d";
const void *mixed = L"a" u"b"; // error at `u"`: cannot concatenate 'L' and 'u' string literals
