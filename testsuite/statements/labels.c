void *outside = &&nowhere; // error at `&`: address of label 'nowhere' taken outside a function
void labels(int n) {
    __label__ twice, twice; // error at `twice;`: redeclaration of local label 'twice'
twice:
    switch (n) {
    case 2 ... 1: // warning at `case`: empty case range [-Wempty-range]
    case 3 ... 3:
        break;
    }
}
_Noreturn void leaves(void) { return; }
// ^ warning at `return;`: 'leaves' is declared 'noreturn', but has a 'return' statement [-Winvalid-noreturn]
