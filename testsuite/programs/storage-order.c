int printf(const char *, ...);

struct __attribute__((scalar_storage_order("big-endian"))) header {
  short kind;
  unsigned version : 4, length : 12;
  int words[2];
  float ratio;
  struct { short native; } inner;
};

#pragma scalar_storage_order big-endian
struct pair { short first, second; };
struct __attribute__((scalar_storage_order("little-endian"))) plain { short value; };
#pragma scalar_storage_order default

static void dump(const void *object, unsigned long size) {
  for (unsigned long at = 0; at < size; at++)
    printf("%02x ", ((const unsigned char *)object)[at]);
  printf("\n");
}

static struct header fixed = {1, 2, 3, {4, 5}, 0.5f, {6}};

int main(void) {
  struct header local = {0x102, 3, 0x405, {6, 7}, 1.5f, {8}};
  struct { struct plain plain; struct pair pairs[2]; } mixed = {{1}, {{2, 3}, {4, 5}}};
  local.kind += 0x100;
  local.length++;
  for (int i = 0; i < 2; i++)
    local.words[i] *= fixed.words[i];
  printf("%d %d %d %g %d\n", local.kind, local.length, local.words[1], local.ratio, mixed.pairs[1].first);
  dump((void *)&fixed, 18);
  dump((void *)&local, 18);
  dump(&mixed, sizeof mixed);
}
