const char *text = "a b"; /*   */
int spaced = 1; // error after `=`: stray character U+00A0 // fix: ` ` -> ` `
int arrow = 1 →; // error at `→`: stray character U+2192
