// flags: -Wall -Wextra
int static late; // warning: 'static' is not at the beginning of the declaration // warning: 'late' is defined but not used
const int result(void); // warning: the qualifiers of the result type 'const int' have no effect
const char const *twice; // warning: 'const' is repeated
void main(void) {} // warning: the result of 'main' is 'void', and should be 'int'
