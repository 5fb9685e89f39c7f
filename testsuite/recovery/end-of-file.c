int complete = 1 + 2;
int cut = 1 + // error after `+`: expected an expression at the end of the file
