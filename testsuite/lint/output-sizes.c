// flags: -Wall
int sprintf(char *, const char *, ...), snprintf(char *, unsigned long, const char *, ...);
struct user { char name[8]; char rest[1]; };
char four[4], path[32];
int print(int n, const char *text, struct user *user) {
  sprintf(four, "abc");
  sprintf(four, "abcd");
  // ^ warning at `four`: buffer overflow: 'sprintf' writes no fewer than 5 bytes into 'four', which has 4 [-Wformat-overflow]
  sprintf(four, "%d%%", n);
  sprintf(four, "%4d", n);
  // ^ warning at `four`: buffer overflow: 'sprintf' writes no fewer than 5 bytes into 'four', which has 4 [-Wformat-overflow]
  sprintf(four, "%d", 1000);
  // ^ warning at `four`: buffer overflow: 'sprintf' writes no fewer than 5 bytes into 'four', which has 4 [-Wformat-overflow]
  sprintf(four, "ab%s", text);
  sprintf(four, "%s", "long");
  // ^ warning at `four`: buffer overflow: 'sprintf' writes no fewer than 5 bytes into 'four', which has 4 [-Wformat-overflow]
  sprintf(four, "%.3s", path);
  sprintf(four, "%s", path);
  // ^ warning at `four`: buffer overflow: 'sprintf' writes as many as 32 bytes into 'four', which has 4 [-Wformat-overflow]
  sprintf(user->name, "user-%03d", n);
  // ^ warning at `user`: buffer overflow: 'sprintf' writes no fewer than 9 bytes into 'user->name', which has 8 [-Wformat-overflow]
  sprintf(user->rest, "user-%03d", n);
  snprintf(four, sizeof four, "abcd");
  // ^ warning at `snprintf`: truncated output: 'snprintf' has no fewer than 5 bytes to write, but room for 4; check its result [-Wformat-truncation]
  snprintf(path, sizeof path, "/home/%s", user->name);
  snprintf(user->name, sizeof user->name, "%s", path);
  // ^ warning at `snprintf`: truncated output: 'snprintf' has as many as 32 bytes to write, but room for 8; check its result [-Wformat-truncation]
  snprintf(0, 0, "abcd");
  return snprintf(four, sizeof four, "%s", path);
}
