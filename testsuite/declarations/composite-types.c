extern int table[];
extern int table[4];
extern int table[];
_Static_assert(sizeof table == 4 * sizeof(int), "");
int pick();
int pick(long, double);
int use(void) { return pick(1); } // error: too few arguments in this call of 'pick': expected 2, have 1
int narrow();
int narrow(char); // error: conflicting types for 'narrow': 'int (char)', but it was
int dots();
int dots(int, ...); // error: conflicting types for 'dots': 'int (int, ...)', but it was
enum level { LOW };
enum level rank;
unsigned rank;
int rank; // error: conflicting types for 'rank': 'int', but it was 'enum level'
