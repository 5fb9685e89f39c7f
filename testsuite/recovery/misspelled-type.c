typedef struct { int length; } buffer; // note: 'buffer' is defined here
struct point { int x; };
bufer first; // error: unknown type name 'bufer'; did you mean 'buffer'? // guess: `bufer` -> `buffer`
point origin; // error: did you mean 'struct point'? // guess: `point` -> `struct point`
statc int counter; // error: did you mean 'static'? // guess: `statc` -> `static`
int f(Buffer *b) // error: did you mean 'buffer'? // guess: `Buffer` -> `buffer`
{
    itn n = first.length; // error: did you mean 'int'? // guess: `itn` -> `int`
    unsinged long m = origin.x; // error: did you mean 'unsigned'? // guess: `unsinged` -> `unsigned`
    charr *text = "text"; // error: did you mean 'char'? // guess: `charr` -> `char`
    b = (buffre *)text; // error: did you mean 'buffer'? // guess: `buffre` -> `buffer`
    whiel (n) { // error: did you mean 'while'? // guess: `whiel` -> `while`
        n--;
    }
    b->size = 0; // error: size
    retrun n + m + counter; // error: did you mean 'return'? // guess: `retrun` -> `return`
}
