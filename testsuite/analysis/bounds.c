// flags: -fanalyzer
#include <stdlib.h>
#include <string.h>
struct pair { long first, second; };
struct message { char head[4]; int size; char body[1]; };
static void *take(size_t size) { void *p = malloc(size ? size : 1); if (!p) abort(); return p; } // note (2 times): it is allocated here, in 'take'
void keep(void *);

void counted(void) {
  int all[5], *p = all; // note: it is declared here
  for (int i = 0; i <= 5; i++) p[i] = 0; // warning: 'p[i]' writes 4 bytes at offset 20, outside the 20 bytes of 'p'
}
int *last_round(int n) {
  int *all = take(n * sizeof *all); // note: 'last_round' calls 'take'
  for (int i = 0; i <= n; i++) all[i] = 0; // warning: 'all[i]' writes 4 bytes past the end of 'all' // note: in the last round of this loop
  return all;
}
char *no_room_for_null(char *s) { return strcpy(take(strlen(s)), s); } // warning: 'strcpy' writes 1 byte past the end of 'take()' // note: 'no_room_for_null' calls 'take'
static long second(struct pair *p) { return p->second; } // note: it is used here, in 'second'
long too_short(void) { long one = 1; return second((void *)&one); } // warning: 'second' reads 8 bytes at offset 8
char before(int i) { char text[4] = ""; return i < 0 ? text[i] : 0; } // warning: reads 1 byte before the start of 'text' // note: whenever 'i < 0' here
void inner_array(struct message *m) { int i = 4; m->head[i] = 0; } // warning: 'm->head[i]' has index 4 in an array of 4 elements
void variable_length(int n) { char text[n], *p = text; p[n] = 0; } // warning: past the end // note: it is declared here
struct pair *size_of_pointer(void) {
  struct pair *p = take(sizeof p); // warning: 'take' allocates 8 bytes for 'struct pair', which needs 16
  p->second = 0;
  return p;
}
int unnamed(void) { int i = 2; return (int[2]){ 0 }[i]; } // warning: an access reads 4 bytes at offset 8, outside the 8 bytes of an object
static void cut(char *s) { *s = 0; } // note: it is used here, in 'cut'
void passed_literal(void) { cut("text"); } // warning: 'cut' writes to the string literal that it is passed
void own_literal(void) { char *s = "text"; s[1] = 0; } // warning: 's' points to a string literal, which is written to

// These stay within bounds, or may.
int *exact(int n) { int *all = take(n * sizeof *all); for (int i = 0; i < n; i++) all[i] = 0; return all; }
char *with_null(char *s) { return strcpy(take(strlen(s) + 1), s); }
int unknown_index(int i) { int all[2] = { 0 }; return all[i]; }
void flexible(struct message *m) { int i = 9; m->body[i] = 0; }
void header_only(void) { struct message *m = take(4); m->head[3] = 0; keep(m); }
int until_zero(void) { int all[3] = { 1, 1, 0 }, i = 0; while (i < 99 && all[i]) i++; return i; }
