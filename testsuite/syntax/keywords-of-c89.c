/* flags: -std=c89 */
int inline, restrict, asm, typeof, bool, true, nullptr, constexpr, alignas, static_assert;
static __inline__ int f(int *__restrict p) { __typeof__(*p) n = *p; return n + inline + asm; }
