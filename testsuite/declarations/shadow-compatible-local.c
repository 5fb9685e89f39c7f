// flags: -Wshadow=compatible-local
void locals(int parameter) {
  int outer; // note at `outer`: the shadowed declaration is here
  { int outer; } // warning at `outer`: 'outer' shadows an outer local declaration [-Wshadow-compatible-local]
  { char *parameter; }
}
