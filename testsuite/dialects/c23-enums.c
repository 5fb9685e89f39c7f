// flags: -std=c23
enum small : unsigned char { LOW, HIGH = 255 };
static_assert(sizeof(enum small) == 1 && sizeof HIGH == 1);
enum ahead : long;
static_assert(sizeof(enum ahead) == sizeof(long));
enum ahead : long { FIRST };
enum over : unsigned char { TOP = 255, PAST }; // error at `PAST`: enumerator overflow: the value of 'PAST' does not fit in 'unsigned char'
enum below : unsigned { MINUS = -1 }; // error at `MINUS`: enumerator out of range: the value of 'MINUS' does not fit in the underlying type 'unsigned int'
enum real : float { PI }; // error: 'float' cannot be the underlying type of an enum
enum changed : int; // note at `changed`: the earlier declaration is here
enum changed : long; // error at `changed`: conflicting underlying types for 'enum changed'
enum grows { EDGE = 2147483647, BEYOND };
static_assert(BEYOND == 2147483648);
