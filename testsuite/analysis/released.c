// flags: -fanalyzer
#include <stdio.h>
#include <stdlib.h>
int close(int), fsync(int), get(void);
struct node { struct node *next; int count; char *name; };

void twice(char *p, int c) {
  if (c) free(p); // note: whenever 'c != 0' here // note: it is freed here
  free(p); // warning: 'p' is freed again after 'free' freed it at line 8
}
void walk(struct node *n) {
  for (; n; n = n->next) // warning: 'n' is used after 'free' freed it at line 13
    free(n); // note: it is freed here
}
static void free_text(char *text) { if (text) free(text - 8); } // note (2 times): it is freed here, in 'free_text'
static void free_name(struct node *n) { free_text(n->name); } // note (2 times): 'free_name' calls 'free_text'
void member(struct node *n) {
  free_name(n); // note: 'member' calls 'free_name'
  free_name(n); // warning: 'n->name' is freed again after 'free_name' freed it at line 18
}
int moved(int *p) {
  int *q = realloc(p, 64); // note: it is freed here
  if (!q) return 0;
  int first = *p; // warning: after 'realloc' freed it
  free(q);
  return first;
}
void printed(char *s) { free(s); printf("%d %s", 1, s); } // warning: 's' is used after // note: it is freed here
void stream(FILE *f) { fclose(f); fclose(f); } // warning: 'f' is closed again after 'fclose' closed it // note: it is closed here
void descriptor(int fd) {
  close(fd); // note: it is closed here
  fsync(fd); // warning: [-Wanalyzer-fd-use-after-close]
}
void descriptor_twice(int fd) { if (close(fd)) close(fd); } // warning: [-Wanalyzer-fd-double-close] // note: it is closed here // note: whenever 'close() != 0' here
static void release(void *p) { free(p); } // note (2 times): it is freed here, in 'release'
void variable(void) { int n; release(&n); } // warning: it points to the variable 'n'
void literal(void) { char *s = "text"; free(s); } // warning: it points to a string literal
void on_stack(void) { char *s = __builtin_alloca(4); free(s); } // warning: it does not point to the heap
void inner(void) { char *s = malloc(4); if (s) free(++s); } // warning: it is at offset 1 of the block from line 39 // note: it is allocated here // note: whenever 's != NULL' here
void family(void) {
  FILE *f = tmpfile(); // note: it is opened here
  release(f); // warning: 'f' is released with 'free', but what 'tmpfile' gave at line 41 needs 'fclose'
}

// Each of these is right.
static void unref(struct node *n) { if (--n->count == 0) free(n); }
int counted(struct node *n) { unref(n); return n->count; }
void cleared(char *p) { free(p); p = NULL; free(p); }
void safe_walk(struct node *n) { for (struct node *next; n; n = next) { next = n->next; free(n); } }
void flagged(char *p) { int is_freed = 0; if (get()) { free(p); is_freed = 1; } if (!is_freed) free(p); }
void small_buffer(int n) { char room[8], *p = n > 8 ? malloc(n) : room; if (p != room) free(p); }
int failed_move(int *p) { int *q = realloc(p, 64); if (!q) return *p; free(q); return 0; }
void address_only(char *p) { free(p); printf("%p", (void *)p); }
