// flags: -std=c11
int count;
typeof(count) limit; // error: 'typeof' is not a keyword in this dialect; write '__typeof__' // guess: `typeof` -> `__typeof__`
int renamed(void) asm("other"); // error: write '__asm__' // guess: `asm` -> `__asm__`
int f(int n)
{
    typeof(n) copy = n; // error: write '__typeof__' // guess: `typeof` -> `__typeof__`
    typeof(n) *pointer = &copy; // error: write '__typeof__' // guess: `typeof` -> `__typeof__`
    asm volatile("" ::: "memory"); // error: write '__asm__' // guess: `asm` -> `__asm__`
    asm("nop"); // error: in this dialect the keyword is '__asm__'
    return *pointer + limit + renamed() + (typeof(n))1; // error: write '__typeof__' // guess: `typeof` -> `__typeof__`
}
int g(int typeof, int asm) { return typeof * asm; }
