// flags: -fanalyzer -Wanalyzer-possible-null-dereference -Wanalyzer-possible-null-argument
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct node { struct node *next; int key; };
int get(void), check(int);
void complain(const char *), need(int *) __attribute__((nonnull));

int inverted(struct node *n) {
  if (n) return 0; // note: it is found to be null here
  return n->key; // warning: 'n' is dereferenced, but it is null, as the test at line 10 found
}
int one_arm(struct node *n, int c) {
  struct node *p = NULL; // note: it becomes null here
  if (c > 2) p = n; // note: whenever 'c <= 2' here
  return p->key; // warning: 'p' is dereferenced, but it is null, as it was set at line 14
}
static int next_key(struct node *n) { return n->next->key; } // note (3 times): it is used here, in 'next_key'
int through_member(void) {
  struct node last = { 0 }; // note: it becomes null here
  return next_key(&last); // warning: 'next_key' dereferences 'last.next', which is null
}
int literal(void) { return next_key(NULL); } // warning: 'next_key' dereferences a null pointer
int unnamed_callee(void) { return (int (*[])(struct node *)){ next_key }[0](NULL); } // warning: the callee dereferences a null pointer
static int *find(int *all, int key) { return key < 0 ? NULL : all + key; }
int selected(int *all) {
  int *p = find(all, -1); // note: it becomes null here
  return *p; // warning: as 'find' gave it at line 27
}
size_t argument(char *s) { return s == NULL ? strlen(s) : 0; } // warning: [-Wanalyzer-null-argument] // note: it is found to be null here
void attribute(int *p) { if (!p) need(p); } // warning: 'need' dereferences 'p' // note: it is found to be null here
int by_case(int *p, int kind) {
  switch (kind) { case 7: p = NULL; } // note: whenever this 'switch' takes case 7 // note: it becomes null here
  return *p; // warning: it is null
}
int by_default(int *p, int kind) {
  switch (kind) { case 7: break; default: p = NULL; } // note: whenever this 'switch' takes its default // note: it becomes null here
  return *p; // warning: it is null
}
int by_bits(int *p, int kind) {
  if (kind & 4) p = NULL; // note: on one branch of this test // note: it becomes null here
  return *p; // warning: it is null
}
int late_test(struct node *n) {
  int key = n->key; // note: it is dereferenced here
  if (!n) return 0; // warning: 'n' is tested for null after it was dereferenced at line 45
  return key;
}
static void *wrapped(size_t size) { void *p = malloc(size); if (!p) complain("no memory"); return p; } // note: it is allocated here, in 'wrapped'
int *untested(void) {
  int *p = wrapped(sizeof *p); // note: 'untested' calls 'wrapped'
  *p = 0; // warning: 'p' is used with no test of whether 'wrapped' failed at line 51
  return p;
}
void unopened(void) {
  FILE *file = tmpfile(); // note: it is allocated here
  fputc(0, file); // warning: [-Wanalyzer-possible-null-argument]
  fclose(file);
}

// None of these is certain.
int unknown(struct node *n) { return n->next->key; }
int look_up(int *all, int key) { return *find(all, key); }
int same_flag(int *q, int c) { int *p = NULL; if (c) p = q; get(); return c ? *p : 0; }
int related_flags(int *q, int a, int b) { int *p = NULL; if (a) p = q; return b ? *p : 0; }
int may_not_return(int *p) { if (!p) complain("null"); return *p; }
int chain(int *a, int *b, int k) { int *p = NULL; if (k == 1) p = a; else if (k == 2) p = b; return *p; }
int no_default(int *a, int k) { int *p = NULL; switch (k) { case 1: p = a; } return *p; }
int not_found(struct node *n) { while (n && n->key) n = n->next; return n->key; }
int both_or_none(int *a, int *b) { if (!a && !b) return 0; return *a + *b; }
#define TOUCH(n) do { if ((n)) (n)->key++; } while (0)
int after_macro(struct node *n) { TOUCH(n); return n->key; }
static struct node *without_feature(void) { return NULL; }
int feature(struct node *n, int is_on) { if (is_on) n = without_feature(); return n->key; }
void nothing_copied(char *to, char *from, size_t size) { if (!from) size = 0; memcpy(to, from, size); }
void crash(void) { *(volatile int *)0 = 0; }
int habit(struct node *n) { if (n && n->key) n->key--; return n->key; }
