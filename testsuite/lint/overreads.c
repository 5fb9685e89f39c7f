// flags: -Wall
void *memcpy(void *, const void *, unsigned long);
int memcmp(const void *, const void *, unsigned long);
void reads(const int values[4]), fills(int values[4]);
int copy(char *to, int n) {
  int two[2] = {0}, four[4] = {0};
  memcpy(to, two, sizeof two);
  memcpy(to, two, 12);
  // ^ warning at `two`: read past the end: 'memcpy' reads 12 bytes from 'two', which has 8 [-Wstringop-overread]
  memcpy(to, "abc", 4);
  memcpy(to, "abc", 9);
  // ^ warning at `"`: read past the end: 'memcpy' reads 9 bytes from a string literal, which has 4 [-Wstringop-overread]
  reads(four), fills(four);
  reads(two);
  // ^ warning at `two`: read past the end: 'reads' reads 16 bytes from 'two', which has 8 [-Wstringop-overread]
  fills(two);
  // ^ warning at `two`: buffer overflow: 'fills' writes 16 bytes into 'two', which has 8 [-Wstringop-overflow]
  return memcmp(&n, to, 8);
  // ^ warning at `&`: read past the end: 'memcmp' reads 8 bytes from 'n', which has 4 [-Wstringop-overread]
}
