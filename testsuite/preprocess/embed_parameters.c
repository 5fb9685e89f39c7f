// flags: -std=c23
#embed "include/empty.bin" limit(1) prefix([{()}])
#embed "include/empty.bin" limit // error: expected '(' after the parameter 'limit'
#embed "include/empty.bin" 3 // error at `3`: expected an #embed parameter, not '3'
#embed "include/empty.bin" prefix([)] // error: unbalanced brackets in an #embed parameter
#embed "include/empty.bin" limit(defined X) // error at `defined`: 'defined' cannot appear in an #embed parameter
int after;
