// flags: -Wshadow=local
int global;
void locals(int parameter) { // note at `parameter`: the shadowed declaration is here
  int global, outer; // note at `outer`: the shadowed declaration is here
  { int outer; } // warning at `outer`: 'outer' shadows an outer local declaration [-Wshadow-compatible-local]
  { char *parameter; } // warning at `parameter`: 'parameter' shadows a parameter [-Wshadow-local]
}
