#define LIMIT 10
#define SET(x, value) x = value
#define TWICE(call) do { call; call; } while (0)
void f(void);
void g(int n)
{
    n = LIMIT // error: expected ';' // guess: `LIMIT` -> `LIMIT;`
    SET(n,
        2) // error: expected ';' // fix: `)` -> `);`
    TWICE(
        f()
    ) // error: expected ';' // fix: `)` -> `);`
    f();
}
