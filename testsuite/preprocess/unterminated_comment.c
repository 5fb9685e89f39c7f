int n;
/* never closed // error: unterminated comment
