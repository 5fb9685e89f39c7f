// flags: -Wextra
int strlen(const char *); // warning: conflicting types for the built-in function 'strlen'
int putchar(char); // warning: conflicting types for the built-in function 'putchar'
int printf(); // warning: conflicting types for the built-in function 'printf'
int puts(char *); // warning: 'puts' differs from the library's function, which has type 'int (const char *)'
char *strcpy();
void *malloc(long); // warning: 'malloc' differs from the library's function, which has type 'void *(unsigned long)'
struct stream;
int fputs(const char *, struct stream *);
