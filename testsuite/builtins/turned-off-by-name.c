// flags: -Wall -fno-builtin-putc -fno-builtin-printf -fno-builtin-exit
void putc(int device, char letter);
void printf(char *format, ...);
int exit(int status);
void strlen(int wrong); // warning: strlen // note at `strlen`: 'strlen' is declared in <string.h>
void greet(void) { printf("%d\n", "no format check"); __builtin_exit(0); }
