// flags: -Wvla
void inner(int grid[2][static 3]);
// ^ error at `grid`: 'static' and qualifiers are allowed only in the outermost brackets of an array parameter
void defined(int n, int row[*]) {} // error at `[`: '[*]' is not allowed in the parameters of a function definition
int unnamed = sizeof(int[-1]); // error at `[`: negative array size in the declaration of this type
struct huge { char first[1UL << 62], second[1UL << 62], third; }; // error at `huge`: 'struct huge' is too large
long grown[] = { [1UL << 61] = 1 }; // error at `{`: array size is too large: the initializer gives too many elements
void local(int n) {
    int row[n]; // warning at `row`: variable length array in the declaration of 'row' [-Wvla]
}

void outer(int grid[static 2][3]);
