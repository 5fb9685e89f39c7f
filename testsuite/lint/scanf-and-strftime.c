// flags: -Wformat
int scanf(const char *, ...);
struct tm;
__SIZE_TYPE__ strftime(char *, __SIZE_TYPE__, const char *, const struct tm *);

void scan(int i, unsigned u, short h, float f, double d, char *s, const char *fixed, void *p) {
    scanf("%d %u %d %hd %f %lf %9s %c %*d %p %ms", &i, &u, &u, &h, &f, &d, s, s, &p, &s);
    scanf("%[]%d] %[^]] %n", s, s, &i);
    scanf("%d", i); // warning: '%d' expects 'int *', but argument 2 has type 'int'
    scanf("%d", &h); // warning: '%d' expects 'int *', but argument 2 has type 'short *'
    scanf("%f", &d); // warning: '%f' expects 'float *', but argument 2 has type 'double *'
    scanf("%s", &s); // warning: '%s' expects 'char *', but argument 2 has type 'char **'
    scanf("%s", fixed); // warning: pointer to 'const' as argument 2, which '%s' writes through
    scanf("%0s", s); // warning: zero field width in a 'scanf' format string
    scanf("%[a-z", s); // warning: missing ']' after '%[' in the format string
    scanf("%*ld"); // warning: useless length modifier in the format conversion '%*ld', which stores nothing
    scanf("%.2f", &f); // warning: unknown format conversion '%.'
}

void show(char *s, const struct tm *time) {
    strftime(s, 9, "%Y-%m-%d %-H:%M %Ex %Od %% %F %z", time);
    strftime(s, 9, "%Q", time); // warning: unknown format conversion '%Q'
    strftime(s, 9, "%Ed", time); // warning: '%d' does not take the 'E' flag
    strftime(s, 9, "%_-d", time); // warning: format flag '_' has no effect beside the flag '-' in '%_-d'
}
