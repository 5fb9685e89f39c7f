// flags: -Wshadow
int global; // note at `global`: the shadowed declaration is here
int index_of(void);
void declared(int global);
void defined(int global) { // warning: the declaration of 'global' shadows a file-scope declaration
  int index_of = 0, local = index_of; // note at `local`: the shadowed declaration is here
  { int local; } // warning: the declaration of 'local' shadows an earlier local
}
