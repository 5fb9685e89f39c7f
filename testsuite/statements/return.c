struct box { int side; } box;
void nothing(void) { return nothing(); }
void valued(void) { return 1; } // error: 'return' has a value, but 'valued' returns 'void'
int bare(void) { return; } // error: 'return' has no value, but 'bare' returns 'int'
int wrong(void) { return box; } // error: incompatible types: returning 'struct box' from a function
char *loses(const char *text) { return text; } // warning at `text;`: discarded 'const' qualifier: returning 'const char *' from a function that returns 'char *' [-Wdiscarded-qualifiers]
