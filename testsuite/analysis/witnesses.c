// flags: -fanalyzer
// Branches that may be dead, and so show no fault.
#include <stdlib.h>

// The predicate is a constant for some of the callee's cases, and a comparison for another. It is one branch.
struct page { int flags; };
struct page *fresh(void);
static int is_error(const void *pointer) { return (unsigned long)pointer > -100UL; }
static struct page *clone(struct page *old) {
    if (!old)
        return old;
    struct page *copy = fresh();
    return copy ? copy : (struct page *)-12L;
}
int cloned(struct page *old) {
    struct page *copy = clone(old);
    if (is_error(copy))
        return -1;
    return copy->flags;
}

// What stands in for a feature that is left out.
static struct page *parent_of(struct page *page) { return NULL; }
static struct page *filter(struct page *page) { return page; }
int parent_flags(struct page *page) { return parent_of(page)->flags; }
int filtered(struct page *page) {
    int flags = page->flags;
    page = filter(page);
    if (!page)
        return 0;
    return flags;
}

// An assertion that is compiled out.
static int encode(int letter, int *length) { if (letter < 0) return 1; *length = 1; return 0; }
int encoded(int letter) {
    int length;
    if (encode(letter, &length))
        (void)0;
    return length;
}

// A table that holds only its end.
struct option { const char *name; } options[] = { { NULL } };
int option_count(void) { int count = 0; while (options[count].name) count++; return count; }

// The caller asks only for the size.
static double *design(double width, int *size) { *size = 4; return width < 0 ? NULL : malloc(32); }
int size_only(double width) { int size; design(-width, &size); return size; }
