__declspec(dllexport) int exported; // error: unknown name '__declspec' in a declaration
PUBLIC(int) wrapped(int n); // error: unknown name 'PUBLIC' in a declaration
OBSOLETE("use g") int old(void); // error: unknown name 'OBSOLETE'
API CALL int two_before(void); // error: unknown name 'API'
API int CALL around(void); // error: unknown name 'API'
int after(char *text) NOTHROW NONNULL(1); // error: unknown name 'NOTHROW' // note at `after`: declared here
long copy(void __user *to, long size); // error: unknown name '__user'
struct PACKED header { char kind; int size; }; // error: unknown name 'PACKED'
struct line {
    ALIGNED(64) int first; // error: unknown name 'ALIGNED'
};
old_style(a, b) int a; char *b; { return a + *b; } // error at `old_style`: implicit 'int': the type of 'old_style' is missing [-Wimplicit-int]
int f(struct header *header, struct line *line)
{
    ALIGNED(4) int local = header->size + line->first; // error: unknown name 'ALIGNED'
    local += exported + wrapped(1) + old() + two_before() + around() + copy(0, 1);
    return after(local); // error: passing 'int'
}
int *; // error: expected a name before ';'
int last(void) { return 0; }
