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
    scanf("%s", fixed); // warning: '%s' writes through argument 2, which points to a constant
    scanf("%0s", s); // warning: zero width in 'scanf' format
    scanf("%[a-z", s); // warning: no closing ']' for '%[' in format
    scanf("%*ld"); // warning: the length modifier in '%*ld' has no effect, as nothing is stored
    scanf("%.2f", &f); // warning: unknown conversion '%.' in format
}

void show(char *s, const struct tm *time) {
    strftime(s, 9, "%Y-%m-%d %-H:%M %Ex %Od %% %F %z", time);
    strftime(s, 9, "%Q", time); // warning: unknown conversion '%Q' in format
    strftime(s, 9, "%Ed", time); // warning: '%d' does not take the 'E' flag
    strftime(s, 9, "%_-d", time); // warning: the '_' flag has no effect beside the '-' flag in '%_-d'
}
