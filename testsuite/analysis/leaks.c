// flags: -fanalyzer
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
typedef struct folder DIR;
DIR *opendir(const char *);
int dup(int), close(int), get(void);
void keep(void *);
struct buffer { char *bytes; struct buffer *next; };
static void *take(size_t size) { void *p = malloc(size); if (!p) abort(); return p; } // note (4 times): it is allocated here, in 'take'

int error_path(char *name) {
  char *copy = strdup(name); // note: it is allocated here
  if (!copy) return -1;
  if (get() < 0) return -1; // warning: the memory in 'copy', from 'strdup' at line 14, leaks at this return // note: whenever 'get() < 0' here
  free(copy);
  return 0;
}
void *overwritten(void) {
  char *p = take(1); // note: 'overwritten' calls 'take'
  p = take(2); // warning: leaks here, where the last reference to it is lost
  return p;
}
void unused(char *s) { puts(strdup(s)); if (get()) puts(s); } // warning: the memory from 'strdup' at line 25 leaks, since nothing keeps it
void each_round(int n) {
  while (n--) {
    char *p = take(4); // warning: leaks at the end of the loop's round // note: 'each_round' calls 'take'
    if (get()) free(p); // note: whenever 'get() == 0' here
  }
}
static void fill(struct buffer *b) { b->bytes = take(8); } // note (2 times): 'fill' calls 'take'
void member(void) {
  struct buffer b;
  fill(&b); // note: 'member' calls 'fill'
} // warning: the memory from 'fill' at line 35 leaks at this return
void only_outer(void) {
  struct buffer *b = take(sizeof *b);
  fill(b); // note: 'only_outer' calls 'fill'
  free(b); // warning: leaks here
}
int stream(char *name) { FILE *f = fopen(name, "r"); return f ? fgetc(f) : 0; } // warning: the stream in 'f' // note: it is opened here
int folder(char *name) { DIR *d = opendir(name); return d ? 1 : 0; } // warning: the directory stream in 'd' // note: it is opened here
void descriptor(int fd) { fd = dup(fd); if (get()) close(fd); } // warning: the file descriptor in 'fd' // note: it is opened here // note: whenever 'get() == 0' here
int arguments(int n, ...) {
  va_list list;
  va_start(list, n); // note: it is started here
  if (n < 0) return 0; // warning: 'list' needs 'va_end' before this return // note: whenever 'n < 0' here
  va_end(list);
  return 1;
}

// Nothing is lost here.
int through_exit(void) {
  int status = -1;
  char *a = take(1), *b = NULL;
  if (get()) goto out;
  b = take(1);
  status = 0;
out:
  free(b);
  free(a);
  return status;
}
void handed_over(void) { keep(take(1)); }
void linked(struct buffer **head) { struct buffer *b = take(sizeof *b); b->next = *head; *head = b; }
void *inner_pointer(void) { return (char *)take(16) + 8; }
void *aligned(void) { return (void *)(((size_t)take(99) + 15) & ~(size_t)15); }
void same_flag(int c) { char *p = NULL; if (c) p = take(1); get(); if (c) free(p); }
static void free_pointee(char **p) { free(*p); }
void cleanup(void) { __attribute__((cleanup(free_pointee))) char *p = take(1); if (get()) return; *p = 0; }
void rows(int n) {
  char **all = take(n * sizeof *all);
  for (int i = 0; i < n; i++) all[i] = take(1);
  for (int i = 0; i < n; i++) free(all[i]);
  free(all);
}
void *from_arena(size_t) __attribute__((malloc));
void arena(void) { *(char *)from_arena(1) = 0; }
void before_the_end(char *s) { puts(strdup(s)); if (get()) puts(s); exit(0); }
int main(void) { char *p = take(1); return *p = 0; }
