// flags: --parser=lang-c -std=c11
__typeof__(1) reserved;
typeof(1) plain; // error at `typeof`: 'typeof' is a keyword to lang-c, but not in this dialect
