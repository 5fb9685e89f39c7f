// GNU C lets a local struct hold a VLA. `alloca` outlives the block that calls it.
int printf(const char *, ...);

static void members(int n) {
  struct packet { char kind; short body[n]; unsigned flag : 3, more : 7; double weight; char tail[n]; } a, b, list[2];
  union either { char text[n * 9]; long number; } either;
  n = 0;
  a.kind = 'k', a.body[2] = 7, a.flag = 5, a.more = 100, a.weight = 2.5, a.tail[0] = 't';
  list[1] = b = a;
  struct packet *p = list + 1;
  printf("%c %d %d %d %g %c\n", p->kind, p->body[2], p->flag, p->more, p->weight, p->tail[0]);
  printf("%zu %zu %zu %td\n", sizeof a, sizeof list, sizeof either, (char *)&b.weight - (char *)&b);
  printf("%zu %g\n", __builtin_offsetof(struct packet, tail), b.weight);
}

static void lasting(int n) {
  char *kept[3];
  for (int i = 0; i < 3; i++) {
    char scratch[n];
    scratch[0] = 'a' + i;
    kept[i] = __builtin_alloca(64);
    kept[i][0] = scratch[0];
  }
  printf("%c%c%c\n", *kept[0], *kept[1], *kept[2]);
}

int main(void) {
  members(3);
  members(6);
  lasting(10);
}
