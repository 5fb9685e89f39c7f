// flags: -std=c99 -pedantic -Wformat=2
int printf(const char *, ...);
int scanf(const char *, ...);
unsigned long clock_text(char *, unsigned long, const char *, const void *) __attribute__((format(strftime, 3, 0)));
long strfmon(char *, unsigned long, const char *, ...) __attribute__((format(strfmon, 3, 4)));

void extensions(char *text, unsigned long size) {
  printf("%1$d", 1);    // warning: ISO C99 does not support numbered arguments in a format string
  printf("%'d", 1);     // warning: ISO C99 does not support the ''' flag in a format string
  printf("%Zu", size);  // warning: ISO C99 does not support the length modifier 'Z' in a format string
  scanf("%ms", &text);  // warning: ISO C99 does not support allocation by 'scanf' in a format string
  printf("%-5zu", size);
}

void faults(char *text, const void *time, int count) {
  printf("%5n", &count);          // warning: format conversion '%n' takes no width
  printf("%s", (char *)0);        // warning: null pointer as argument 2, which '%s' reads through
  clock_text(text, 9, "%y", time); // warning: two-digit year: '%y' may leave out the century
  clock_text(text, 9, "%Y", time);
  strfmon(text, 9, "%#n", 1.0);   // warning: missing number after '#' in the format string
  strfmon(text, 9, "%#5n", 1.0);
}
