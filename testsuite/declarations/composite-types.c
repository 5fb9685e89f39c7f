extern int table[];
extern int table[4];
extern int table[];
_Static_assert(sizeof table == 4 * sizeof(int), "");
int pick();
int pick(long, double); // note at `pick`: declared here
int use(void) { return pick(1); } // error: too few arguments in this call of 'pick': expected 2, have 1
int narrow(); // note at `narrow`: earlier declaration
int narrow(char); // error: conflicting types for 'narrow': 'int (char)', but it was
int dots(); // note at `dots`: earlier declaration
int dots(int, ...); // error: conflicting types for 'dots': 'int (int, ...)', but it was
enum level { LOW };
enum level rank;
unsigned rank; // note at `rank`: earlier declaration
int rank; // error: conflicting types for 'rank': 'int', but it was 'enum level'
