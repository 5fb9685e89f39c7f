// flags: -Wextra
int strlen(const char *); // warning: conflicting types for the built-in function 'strlen' // note at `strlen`: 'strlen' is declared in <string.h>
int putchar(char); // warning: conflicting types for the built-in function 'putchar' // note at `putchar`: 'putchar' is declared in <stdio.h>
int printf(); // warning: conflicting types for the built-in function 'printf' // note at `printf`: 'printf' is declared in <stdio.h>
int puts(char *); // warning: 'puts' differs from the library's function, which has type 'int (const char *)'
char *strcpy();
void *malloc(long); // warning: 'malloc' differs from the library's function, which has type 'void *(unsigned long)'
struct stream;
int fputs(const char *, struct stream *);
