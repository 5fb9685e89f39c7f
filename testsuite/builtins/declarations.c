int strlen(const char *);
int putchar(char);
int printf();
int abs;
char *strcpy();
void *malloc(long);
static int index(int n) { return n; }
struct stream;
int fputs(const char *, struct stream *);
