// flags: --distinct-types=user_id,group_id,celsius,flags,admin_id,text,handle,screen_point -O2 -Wall -Wno-unused
#include <stddef.h>

typedef int user_id, group_id;
typedef user_id owner_id, admin_id;
typedef double celsius;
typedef unsigned char flags;
typedef char *text;
typedef void *handle;
typedef struct point { int x, y; } screen_point;

void ban(user_id); // note (2 times): 'ban' is declared here
int printf(const char *, ...);
void release(void *);

user_id fitting(user_id user, owner_id owner, celsius low, celsius high, flags set, int n, char *names) {
    user = 7;
    user = -(2 - 3) + sizeof n;
    user = n ? 1 : 2;
    user = owner + 1;
    user++;
    low = (low + high) / 2 - 0.5 * -high;
    set = (set | 1 << n) & ~set >> n;
    set |= n > 0;
    n = (int)user + names[user] + (user == owner) + !user;
    ban((user_id)n);
    printf("%d %f", user, low);
    switch (user) { case 1: break; }
    _Bool is_set = __builtin_expect(user, 0) || set;
    _Static_assert(_Generic(user, int: 1, default: 0), "the compiler knows nothing of it");
    return 0;
}

int mixed(user_id user, group_id group, admin_id admin, celsius heat, flags set, int n, int *plain) {
    ban(group); // warning: distinct type mismatch: passing 'group_id' where 'user_id' is expected (argument 1 of 'ban') [-Wdistinct-type]
    ban(n); // warning: passing 'int' where 'user_id' is expected
    user = admin; // warning: assigning 'admin_id' to 'user_id'
    user = (group_id)1; // warning: assigning 'group_id' to 'user_id'
    n = user == group; // warning: distinct type mismatch: '==' between 'user_id' and 'group_id'
    heat = heat * n + 1; // warning: '*' between 'celsius' and 'int'
    user = n ? user : group; // warning: '?:' between 'user_id' and 'group_id'
    n = set | 1; // warning: assigning 'flags' to 'int'
    long wide = user; // warning: initializing 'long' with 'user_id'
    plain = &user; // warning: assigning 'user_id *' to 'int *'
    const int folded = 3;
    user = folded; // warning: assigning 'int' to 'user_id'
    return user + 1; // warning: returning 'user_id' from a function that returns 'int'
}

void not_numbers(text name, char *raw, handle window, void *any, screen_point at, struct point point) {
    name = NULL;
    name = any;
    name = *raw ? name + 1 : NULL;
    release(name);
    name = raw; // warning: assigning 'char *' to 'text'
    name = "literal"; // warning: assigning 'char *' to 'text'
    raw = name; // warning: assigning 'text' to 'char *'
    window = any; // warning: assigning 'void *' to 'handle'
    at.x = name == raw; // warning: '==' between 'text' and 'char *'
    at = point; // warning: assigning 'struct point' to 'screen_point'
    at = (screen_point){ point.x, 2 };
}

void promote(user_id); // note: 'promote' is declared here
void promote(int user) {} // warning: 'promote' is redeclared as 'void (int)', but it was 'void (user_id)'
