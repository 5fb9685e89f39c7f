// flags: -Wshadow
int global; // note at `global`: the shadowed declaration is here
int index_of(void);
void declared(int global);
void defined(int global) { // warning at `global`: 'global' shadows a file-scope declaration [-Wshadow]
  int index_of = 0, local = index_of; // note at `local`: the shadowed declaration is here
  { int local; } // warning at `local`: 'local' shadows an outer local declaration [-Wshadow]
}
