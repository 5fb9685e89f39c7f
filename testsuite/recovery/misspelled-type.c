typedef struct { int length; } buffer;
struct point { int x; };
bufer first; // error: unknown type name 'bufer'; did you mean 'buffer'? // fix: `bufer` -> `buffer`
point origin; // error: did you mean 'struct point'? // fix: `point` -> `struct point`
statc int counter; // error: did you mean 'static'? // fix: `statc` -> `static`
int f(Buffer *b) // error: did you mean 'buffer'? // fix: `Buffer` -> `buffer`
{
    itn n = first.length; // error: did you mean 'int'? // fix: `itn` -> `int`
    unsinged long m = origin.x; // error: did you mean 'unsigned'? // fix: `unsinged` -> `unsigned`
    charr *text = "text"; // error: did you mean 'char'? // fix: `charr` -> `char`
    b = (buffre *)text; // error: did you mean 'buffer'? // fix: `buffre` -> `buffer`
    whiel (n) { // error: did you mean 'while'? // fix: `whiel` -> `while`
        n--;
    }
    b->size = 0; // error: size
    retrun n + m + counter; // error: did you mean 'return'? // fix: `retrun` -> `return`
}
