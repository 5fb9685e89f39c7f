// flags: -Wall -Wextra
int static late; // warning at `static`: 'static' should come first in the declaration [-Wold-style-declaration] // warning: 'late' is defined but not used
const int result(void); // warning at `result`: qualifiers on the return type 'const int' have no effect [-Wignored-qualifiers]
const char const *twice; // warning at `const *`: repeated 'const' qualifier [-Wduplicate-decl-specifier]
void main(void) {} // warning at `main`: 'main' should return 'int', not 'void' [-Wmain]
