// flags: -std=c23
struct node { struct node *next; int value; };
struct node { struct node *next; int value; };
enum side { LEFT, RIGHT };
enum side { LEFT, RIGHT };
struct node { struct node *next; int other; }; // error: redefinition of 'struct node' with different content
struct pair { int a, b; };
void take(struct pair);
void give(void) {
  { struct pair { int a, b; } same; take(same); }
  { struct pair { int b, a; } swapped; take(swapped); } // error: incompatible types: passing 'struct pair' to a parameter of
}
