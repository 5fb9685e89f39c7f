#include "no-such-header.h" // error: no-such-header.h // note: looked in
API result run(context *c, options o);
int f(list *items)
{
    node *each;
    FOR_EACH(each, items) {
        run((context *)each, DEFAULTS);
    }
    return 1 // error: expected ';' // guess: `1` -> `1;`
}
