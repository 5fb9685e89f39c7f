// flags: -fanalyzer -Wall -Wno-analyzer-double-free -Wno-use-after-free
void free(void *);

void off_by_flag(int *p) { free(p); free(p); }
int off_for_one_line(int *p, int *q) {
  free(p), free(q); // note: it is freed here
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wanalyzer-use-after-free"
  int n = *p;
#pragma GCC diagnostic pop
  return n + *q; // warning: 'q' is used after
}
int reported_once(void) { int n; return n; } // warning: [-Wuninitialized] // note: 'n' is declared here
#line 90
int renumbered(int *p) { free(p); return *p; } // warning: freed it at line 90 // note: it is freed here
int by_comment(int *p) { free(p); return *p; } // ctyck: ignore[analyzer-use-after-free] on purpose
