// flags: -Wmain
static int main(void) { return 0; } // warning at `main`: 'main' should not be static [-Wmain]
