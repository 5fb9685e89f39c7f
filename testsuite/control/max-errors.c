// flags: -fmax-errors=2
int several = 'ab'; // warning at `'`: [-Wmultichar]
int first = 08; // error at `08`: invalid digit
int second = 09; // error at `09`: invalid digit
int third = 019;
