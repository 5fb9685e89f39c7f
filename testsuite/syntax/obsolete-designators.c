// flags: -pedantic
struct point { int x; } old = {x: 1}; // warning: obsolete designator 'member:'
int list[] = {[1] 2}; // warning: obsolete designator without '='
__extension__ struct point excused = {x: 1};
