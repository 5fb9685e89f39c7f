// flags: -Wmain
inline int main(int count, char **words);
// ^ warning at `main`: 'main' cannot be 'inline' or '_Noreturn' [-Wignored-specifier]
int main(int count, char **words) { return 0; }
