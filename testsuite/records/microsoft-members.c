// flags: -fms-extensions
struct point { int x, y; };
typedef struct { int z; } depth;
struct place { struct point; depth; } place;
int sum(void) { return place.x + place.y + place.z; }
