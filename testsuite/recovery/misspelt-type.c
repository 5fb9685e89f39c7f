typedef struct { int length; } buffer;
struct point { int x; };
bufer first; // error: unknown type name 'bufer'; did you mean 'buffer'?
point origin; // error: did you mean 'struct point'?
statc int counter; // error: did you mean 'static'?
int f(Buffer *b) // error: did you mean 'buffer'?
{
    itn n = first.length; // error: did you mean 'int'?
    unsinged long m = origin.x; // error: did you mean 'unsigned'?
    charr *text = "text"; // error: did you mean 'char'?
    b = (buffre *)text; // error: did you mean 'buffer'?
    whiel (n) { // error: did you mean 'while'?
        n--;
    }
    b->size = 0; // error: size
    retrun n + m + counter; // error: did you mean 'return'?
}
