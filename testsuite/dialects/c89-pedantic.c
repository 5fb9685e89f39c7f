/* flags: -std=c89 -pedantic */
void bracketed(int row[const 2]); /* warning at `[`: ISO C90 does not allow 'static' or qualifiers in the brackets of an array parameter [-Wpedantic] */
void starred(int row[*]); /* warning at `[`: ISO C90 does not have '[*]' [-Wpedantic] */
_Complex double plane; /* warning at `_Complex`: ISO C90 does not have complex types [-Wpedantic] */
const const int twice; /* warning at `const int`: ISO C90 forbids repeating 'const' [-Wpedantic] */
_Noreturn void stop(void); /* warning at `_Noreturn`: ISO C before C11 does not have '_Noreturn' [-Wpedantic] */
int alignment = _Alignof(int); /* warning at `_Alignof`: ISO C before C11 does not have '_Alignof' [-Wpedantic] */
struct flags {
    char narrow : 1; /* warning at `narrow`: ISO C90 allows only 'int' and 'unsigned int' as the type of bit-field 'narrow' [-Wpedantic] */
    unsigned plain : 1;
};
extern int (*open)[], (*closed)[2];
void body(void) {
    (void)__func__; /* warning at `__func__`: ISO C90 does not have '__func__' [-Wpedantic] */
    (void)(open < closed); /* warning at `<`: comparison of pointers to a complete and an incomplete type [-Wpedantic] */
    for (int i = 0; i < 2; i++) {} /* error at `int`: a declaration in a 'for' loop needs C99 or later */
    __extension__ (void)__func__;
}
