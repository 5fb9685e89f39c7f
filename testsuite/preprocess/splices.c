// flags: -Wall
/* warning: a backslash makes this '//' comment take the next line too */ // to be \
continued
char question[] = "what??!"; // warning: trigraph '??!' ignored: '-trigraphs' would make it '|'
char escaped[] = "what?\?!";
int \u0301accent; // error: at the start of
int accent\u0301;
