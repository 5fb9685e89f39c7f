struct hidden;
extern struct hidden object;
extern void nothing;
void take(struct hidden);
void incomplete(struct hidden *pointer, void *any, int n) {
    *pointer = n; // error at `=`: expression of the incomplete type 'struct hidden' cannot be assigned to
    object; // error at `object`: use of a value of the incomplete type 'struct hidden'
    take(n); // error at `n`: parameter 1 has the incomplete type 'struct hidden'
    (struct hidden)n; // error at `(`: cast to the incomplete type 'struct hidden'
    &nothing; // warning at `&`: taking the address of an expression of type 'void' [-Wvoid-ptr-dereference]
    *any; // warning at `*`: dereferencing a 'void *' pointer [-Wvoid-ptr-dereference]

    &object;
    (struct hidden *)any;
    sizeof *any;
}
