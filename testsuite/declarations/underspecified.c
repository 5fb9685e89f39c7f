// flags: -std=gnu23
extern int total; // note at `total`: the earlier declaration of 'total' is here
auto total = 1; // error at `total`: redeclaration of 'total' with 'auto' or 'constexpr', which must declare a new name
extern const int limit; // note at `limit`: the earlier declaration of 'limit' is here
constexpr int limit = 1;
// ^ error at `limit`: redeclaration of 'limit' with 'auto' or 'constexpr', which must declare a new name
auto fresh = 1;
extern int fresh;
