// flags: -Wmain
int main; // warning at `main`: 'main' should be a function, not a variable [-Wmain]
void local(void) { int main; }
