enum level { LOW, HIGH = 4 };
struct fields {
    enum level narrow : 2;
    // ^ warning at `narrow`: bit-field 'narrow' is too narrow for the values of its enum [-Wbitfield-width]
    enum level wide : 3;
    int : -1; // error at `:`: negative width for an unnamed bit-field
    int : 0;
};
enum __attribute__((mode(QI))) too_small { LARGE = 256 };
// ^ error at `too_small`: enumerator values do not fit in the size that the 'mode' attribute gives
enum __attribute__((mode(QI))) byte { FITS = 255 };
enum spread { BELOW = -1, ABOVE = ~(unsigned __int128)0 };
// ^ warning at `spread`: enumerator values do not fit in any integer type [-Woverflow]
