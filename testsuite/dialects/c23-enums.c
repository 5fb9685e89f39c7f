// flags: -std=c23
enum small : unsigned char { LOW, HIGH = 255 };
static_assert(sizeof(enum small) == 1 && sizeof HIGH == 1);
enum ahead : long;
static_assert(sizeof(enum ahead) == sizeof(long));
enum ahead : long { FIRST };
enum over : unsigned char { TOP = 255, PAST }; // error: the value of 'PAST' overflows 'unsigned char'
enum below : unsigned { MINUS = -1 }; // error: the value of 'MINUS' is outside the range of 'unsigned int'
enum real : float { PI }; // error: 'float' cannot be the underlying type of an enum
enum changed : int; // note at `changed`: the earlier one is here
enum changed : long; // error: the declarations of 'enum changed' do not agree on its
enum grows { EDGE = 2147483647, BEYOND };
static_assert(BEYOND == 2147483648);
