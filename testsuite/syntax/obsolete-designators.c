// flags: -pedantic
struct point { int x; } old = {x: 1}; // warning: obsolete form of '.member ='
int list[] = {[1] 2}; // warning: a designator without '='
__extension__ struct point excused = {x: 1};
