// flags: -Wextra
int strlen(const char *); // warning: conflicting types for the built-in function 'strlen' // note at `strlen`: 'strlen' is declared in <string.h>
int putchar(char); // warning: conflicting types for the built-in function 'putchar' // note at `putchar`: 'putchar' is declared in <stdio.h>
int printf(); // warning: conflicting types for the built-in function 'printf' // note at `printf`: 'printf' is declared in <stdio.h>
int puts(char *); // warning at `puts`: incompatible redeclaration of 'puts': the library function has type 'int (const char *)' [-Wincompatible-library-redeclaration]
char *strcpy();
void *malloc(long); // warning at `malloc`: incompatible redeclaration of 'malloc': the library function has type 'void *(unsigned long)' [-Wincompatible-library-redeclaration]
struct stream;
int fputs(const char *, struct stream *);
