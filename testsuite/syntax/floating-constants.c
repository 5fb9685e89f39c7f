// flags: -std=c23 --target=x86_64-linux-gnu
double forms[] = { 1., .5, 1e3, 1.e-3, 09.5, 0x1p0, 0x.8p+1, 0x1.P-1, 1'0.0'1e1'0, 1.0f, 1.0L, 1.0f32 };
double points = 1.2.3; // error at `1.2`: a second decimal point
double no_exponent = 1e+; // error at `1e`: missing digits in the exponent
double hex_fraction = 0x1.8; // error at `0x`: missing exponent in a hexadecimal floating constant
double hex_point = 0x.p1; // error at `0x`: needs a digit before or after its '.'
double binary = 0b1.0; // error at `0b`: cannot have the prefix '0b'
double suffix = 1.0u; // error at `1.0`: invalid suffix 'u': a floating constant
double hex_decimal = 0x1p0df; // error at `0x`: invalid suffix 'df'

float largest = 3.4e38f, least = 1e-45f, zero = 0e-99f;
float huge = 3.5e38f; // warning at `3.5`: overflows 'float', and becomes infinity [-Woverflow]
double huger = 1e309; // warning at `1e`: overflows 'double'
long double large = 1e309L, hugest = 1e5000L; // warning at `1e5`: overflows 'long double'
float tiny = 1e-46f; // warning at `1e`: underflows 'float', and becomes zero [-Woverflow]
