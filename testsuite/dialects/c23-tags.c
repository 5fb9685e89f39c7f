// flags: -std=c23
struct node { struct node *next; int value; }; // note at `node`: the first definition is here
struct node { struct node *next; int value; };
enum side { LEFT, RIGHT };
enum side { LEFT, RIGHT };
struct node { struct node *next; int other; }; // error: redefinition of 'struct node' with different content
struct pair { int a, b; }; // note at `pair`: the parameter's 'struct pair' is declared here
void take(struct pair);
void give(void) {
  { struct pair { int a, b; } same; take(same); }
  { struct pair { int b, a; } swapped; take(swapped); } // error at `swapped)`: incompatible types: passing 'struct pair' where a different 'struct pair' is expected (argument 1 of 'take') // note at `pair`: the value's 'struct pair' is declared here
}
