// flags: -Wall
void show(const int *), fill(int *);
void ignore(const int *) __attribute__((access(none, 1)));
void calls(int n) {
  int unset, set = 1, filled, ignored, later; // note at `unset`: 'unset' is declared here
  show(&unset);
  // ^ warning at `&`: 'unset' may be used uninitialized: 'show' takes a pointer to 'const', and so can only read it [-Wmaybe-uninitialized]
  show(&set);
  fill(&filled), show(&filled);
  ignore(&ignored);
  for (int i = 0; i < n; i++) {
    if (i) show(&later);
    later = i;
  }
}
