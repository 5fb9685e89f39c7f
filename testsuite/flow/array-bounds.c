// flags: -Wall
int table[3], grid[2][4]; // note at `table` (5 times): declared here
struct message { char head[2]; char body[1]; };
void keep(const void *), four(int a[static 4]); // note at `four`: declared here

int past(void) { return table[3]; } // warning: index 3 is past the end of 'table' of type 'int[3]'
int before(void) { return table[-1]; } // warning: index -1 is before the start
int inner(void) { return grid[1][4]; } // warning: index 4 is past the end
int member(struct message *m) { return m->head[2]; } // warning: index 2 is past the end
int by_variable(void) { int i = 2; i++; return table[i]; } // warning: index 3 is past the end
void far_address(void) { keep(&table[4]); } // warning: index 4 is past the end
void one_too_many(void) { for (int i = 0; i <= 3; i++) table[i] = 0; } // warning: in the loop's last round, index 3
void too_short(void) { four(table); } // warning: the bound '3' gives 1 fewer than the parameter's 'static 4'
// ^ warning at `table`: buffer overflow: 'four' writes 16 bytes into 'table', which has 12 [-Wstringop-overflow]

void end_address(void) { keep(&table[3]); }
int flexible(struct message *m) { return m->body[5]; }
int not_evaluated(void) { return sizeof table[9] + (0 ? table[9] : 1); }
int guarded(void) { int i = 7; return i < 3 ? table[i] : 0; }
int changed(int c) { int i = 7; if (c) i = 1; else i = 2; return table[i]; }
void leaves_early(void) { for (int i = 0; i <= 3; i++) { if (i == 3) break; table[i] = 0; } }
void just_enough(void) { for (int i = 0; i < 3; i++) table[i] = 0; four(grid[0]); }
int overlaid(void) { struct { int words[0]; int first; } reply = { .first = 1 }; return reply.words[0]; }
#define SHORT_LENGTH(text) (!(text)[0] ? 0 : !(text)[1] ? 1 : !(text)[2] ? 2 : !(text)[3] ? 3 : 4)
int scanned(void) { return SHORT_LENGTH("a"); }
int unguarded(void) { return "a"[2]; } // warning: index 2 is past the end
