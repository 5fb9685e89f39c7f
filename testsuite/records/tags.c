struct shape { int sides; }; // note at `shape`: 'struct shape' is declared here // note at `shape`: the first definition is here
union shape other; // error: 'struct shape' is used with the keyword 'union'
struct shape { int sides; }; // error: redefinition of 'struct shape'
struct nest { struct nest { int deep; } *inner; }; // error at `nest { int`: redefinition of 'struct nest' inside its own definition
void hide(void) {
  struct shape;
  struct shape inner; // error at `inner`: variable 'inner' has the incomplete type 'struct shape'
}
void reuse(void) { const struct shape outer = { 3 }; }
struct shade { int level; };
enum tone { LOW };
void bare_enums(void)
{
    enum shade; // note at `shade`: 'enum shade' is declared here
    struct shade wrong; // error: is used with the keyword 'struct'
    enum tone;
    enum tone outer = LOW;
}
