static int forgotten;

int is_within(int index, unsigned length) {
    int old; /* a comment */
    if (index < length) return 1;
    if (index < length) return 1;
    int quiet; // ctyck: ignore[unused-variable] the debugger reads it
    return 0;
}
