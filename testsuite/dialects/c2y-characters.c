// flags: -std=c2y
static_assert(U'\N{GREEK SMALL LETTER PI}' == 0x3c0);
static_assert(sizeof "\N{LATIN SMALL LETTER E WITH ACUTE}!" == 4);
static_assert(u'\N{HANGUL SYLLABLE GA}' == 0xac00);

int \N{GREEK SMALL LETTER PI}, caf\u{e9};
int *same[] = { &π, &\u03c0, &café };

char *unknown = "\N{NO SUCH LETTER}"; // error: Unicode has no character named 'NO SUCH LETTER'
char *lower = "\N{greek small letter pi}"; // error: Unicode has no character named
char *unclosed = "\N{GREEK"; // error: a named character needs its name and then a '}'
