// flags: -Wall
typedef struct file FILE;
void *malloc(unsigned long), free(void *);
int fclose(FILE *), pclose(FILE *);
FILE *fopen(const char *, const char *) __attribute__((malloc, malloc(fclose)));
struct node { struct node *next; int value; };
void use(const void *);
int *global;

int after_free(struct node *node) { free(node); return node->value; }
// ^ warning at `node-`: the pointer 'node' is used after 'free' [-Wuse-after-free]
// ^ note at `free(node`: it is released here
void twice(char *p) { free(p); free(p); } // warning at `p); }`: the pointer 'p' is used after 'free' [-Wuse-after-free]
// ^ note at `free`: it is released here
void passed(char *p, int n) { free(p); if (n) use(p); }
// ^ warning at `p); }`: the pointer 'p' is used after 'free' [-Wuse-after-free] // note at `free`: it is released here
void in_step(struct node *node) { for (; node; node = node->next) free(node); }
// ^ warning at `node-`: the pointer 'node' is used after 'free' [-Wuse-after-free]
// ^ note at `free`: it is released here
void replaced(char *p) { free(p); p = malloc(1); *p = 0; use(p); }
void on_error(char *p, int n) { if (n) { free(p); return; } use(p); }
void found(struct node *node) { for (; node; node = node->next) { free(node); break; } }
int compared(char *p, char *q) { free(p); return p == q; }

int after_block(void) { int *p; { int n = 1; p = &n; } return *p; }
// ^ warning at `p; }`: dangling pointer: 'p' points to 'n', whose block has ended [-Wdangling-pointer]
// ^ note at `= &`: it gets that address here
void after_branch(int c, char *p) { if (c) { char text[4] = ""; p = text; } use(p); }
// ^ warning at `p);`: dangling pointer: 'p' points to 'text', whose block has ended [-Wdangling-pointer]
// ^ note at `= text`: it gets that address here
void other_branch(int c, char *p) { if (c) { char text[4] = ""; p = text; use(p); } else use(p); }
void within_block(void) { int *p; { int n = 1; p = &n; use(p); } p = global; use(p); }
void escapes(int **out) { int n; *out = &n; }
// ^ warning at `=`: dangling pointer: '*out' keeps the address of the local variable 'n' after the function returns [-Wdangling-pointer]
void kept(void) { int n; global = &n; }
// ^ warning at `=`: dangling pointer: 'global' keeps the address of the local variable 'n' after the function returns [-Wdangling-pointer]
void lent(void) { int n = 0; global = &n; use(global); }
void restored(void) { int n; global = &n; global = 0; }

void wrong_free(void) { FILE *file = fopen("a", "r"); free(file); }
// ^ warning at `free(file`: wrong deallocator: what 'fopen' returns must go to 'fclose', not to 'free' [-Wmismatched-dealloc]
// ^ note at `file`: it is allocated here
void wrong_close(void) { void *p = malloc(1); fclose(p); }
// ^ warning at `fclose`: wrong deallocator: what 'malloc' returns must go to 'free', not to 'fclose' [-Wmismatched-dealloc]
// ^ note at `p`: it is allocated here
void right(void) { FILE *file = fopen("a", "r"); fclose(file); }
