long unsigned long int wide;
int long signed narrow;
double long _Complex both;
char signed small;
long short mixed; // error: 'short' cannot be combined with the type specifiers before
unsigned float odd; // error: 'float' cannot be combined with the type specifiers before
long long long triple; // error: 'long' cannot be combined with the type specifiers before it
signed unsigned sign; // error: 'unsigned' cannot be combined with the type specifiers
int char two; // error: 'char' cannot be combined with the type specifiers before it
short double tiny; // error: 'double' cannot be combined with the type specifiers before
_Complex _Bool truth; // error: '_Bool' cannot be combined with the type specifiers before
typedef int whole;
whole long longer; // error: 'long' cannot be combined with the type specifiers before it
