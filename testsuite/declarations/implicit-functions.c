// flags: -Wno-error=implicit-function-declaration
void early(void) {
    later(); // warning at `later`: implicit declaration of function 'later' [-Wimplicit-function-declaration]
    // ^ note at `later`: the earlier implicit declaration of 'later' is here
    counts(); // warning at `counts`: implicit declaration of function 'counts' [-Wimplicit-function-declaration]
}
void later(void) {}
// ^ warning at `later`: conflicting types for 'later': 'void (void)', but a call implicitly declared it as 'int ()' [-Wimplicit-function-declaration]
int counts(void) { return 0; }
