// flags: -Wmain
int main(int count) { return 0; }
// ^ warning at `main`: 'main' should take either no parameters, or an 'int' and a 'char **' [-Wmain]
