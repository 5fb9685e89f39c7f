// flags: -pedantic
void lost(int length; char *text);
// ^ warning at `int`: ISO C does not have forward declarations of parameters [-Wpedantic]
// ^ error at `length`: parameter 'length' has a forward declaration but no real one
void found(int length; char text[length], int length);
// ^ warning at `int`: ISO C does not have forward declarations of parameters [-Wpedantic]
