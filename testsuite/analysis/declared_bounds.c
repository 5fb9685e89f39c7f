// flags: -fanalyzer
#include <stdlib.h>

int sum(int n, const int values[static n]) {
    int total = 0;
    for (int i = 0; i <= n; i++) // note: in the last round
        total += values[i]; // warning: reads 4 bytes past the end of 'values'
    return total;
}

int last(int n, const int values[static n]) { return values[n - 1]; }
int at(const int values[static 4], int i) { return values[i]; }
int second_letter(const char text[static 1]) { return text[0] ? text[1] : 0; }
int not_promised(int values[4]) { const int *fifth = values + 4; return *fifth; }
int fifth(int values[static 4]) { const int *fifth = values + 4; return *fifth; } // warning: outside the 16 bytes

void fill(int n, int values[static n]);
void one_short(int n) {
    int *values = malloc(n * sizeof *values); // note: it is allocated here
    if (values) // note: whenever
        fill(n + 1, values); // warning: 4 bytes past the end of 'values'
    free(values);
}

void none(int *values) {
    if (!values) // note: it is found to be null here
        fill(1, values); // warning: [-Wanalyzer-null-argument]
}

struct row { int id; int count; short cells[] __attribute__((counted_by(count))); };
struct view { long *items __attribute__((counted_by(length))); unsigned length; };

void clear(struct row *row) {
    for (int i = 0; i <= row->count; i++) // note: in the last round
        row->cells[i] = 0; // warning: 'row->cells[i]' lies past the elements that 'count' counts
}

void clear_well(struct row *row) { for (int i = 0; i < row->count; i++) row->cells[i] = 0; }
void push(struct row *row, short cell) { row->cells[row->count++] = cell; }
short *end(struct row *row) { return &row->cells[row->count]; }
long past(struct view *view) { return view->items[view->length]; } // warning: that 'length' counts
long top(struct view *view) { return view->items[view->length - 1]; }
void append(struct view *view) { view->items[view->length++] = 0; }

struct row *counted_late(void) {
    struct row *row = calloc(1, sizeof *row + sizeof(short));
    if (!row) // note: whenever
        return NULL;
    row->cells[0] = 1; // warning: lies past the elements that 'count' counts
    row->count = 1;
    return row;
}
