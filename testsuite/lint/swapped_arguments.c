// flags: -Wswapped-arguments
struct image { int width, height; };
void resize(int width, int height); // note (5 times): 'resize' is declared here
void copy(char *dst, const char *src); // note: 'copy' is declared here
void limit(int len, int max_len); // note: 'limit' is declared here
void label(const char *name, int size);
int minimum(int a, int b);
int order(const char *s1, const char *s2);
void swap_sides(int width, int height);
int image_width(void), image_height(void);

void plain(int width, int height) {
    resize(height, width); // warning: swapped arguments: 'height' is passed for the parameter 'width', and 'width' for 'height'
}
void members(struct image *image) {
    resize(image->height, (short)image->width); // warning: 'height' is passed for the parameter 'width'
}
void words(int imageWidth, int new_height) {
    resize(new_height, imageWidth); // warning: 'new_height' is passed for the parameter 'width'
}
void calls(void) {
    resize(image_height(), image_width()); // warning: 'image_height' is passed for the parameter 'width'
}
void addresses(int *width, int *height) {
    resize(*height, width[0]); // warning: 'height' is passed for the parameter 'width'
}
void pointers(char *src, char *dst) {
    copy(src, dst); // warning: 'src' is passed for the parameter 'dst'
}
void longer(int len, int max_len) {
    limit(max_len, len); // warning: 'max_len' is passed for the parameter 'len'
}
void through(void (*draw)(int x, int y), int x, int y) {
    draw(y, x); // warning: 'y' is passed for the parameter 'x'
}

void one_astray(int width, int height) { resize(height, height); resize(height, 1); resize(height + 1, width); }
void other_types(const char *size, int name) { label(size, name); }
void read_only(char *src, const char *dst) { copy(src, dst); }
int numbered(int a, int b, const char *s1, const char *s2) { return minimum(b, a) + order(s2, s1); }
void both_ways(int width, int height, int is_upright) {
    if (is_upright) resize(width, height);
    else resize(height, width);
}
void rotate(int width, int height) { resize(height, width); }
void by_name(int width, int height) { swap_sides(height, width); }
void send_to(int saddr, int daddr, int local_port, int remote_port), clear(long start, long end);
void reply(int saddr, int daddr, int local_port, int remote_port) { send_to(daddr, saddr, remote_port, local_port); }
void between(long prev_end, long start) { clear(prev_end, start); }
void derived(int width) { resize(image_height(), width); }
int divisor(int large, int small) { return large < small ? divisor(small, large) : 1; }

int area(int rows, int columns); // note: 'area'
int area(int columns, int rows) { // warning: swapped parameters: 'area' has 'columns' before 'rows' here, but after it in an earlier declaration
    return rows * columns;
}
int renamed(int rows, int columns);
int renamed(int height, int rows) { return rows * height; }
int distinct(char *text, int count);
int distinct(char *count, int text) { return count[text]; }
