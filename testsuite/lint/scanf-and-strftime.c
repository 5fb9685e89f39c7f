// flags: -Wformat
int scanf(const char *, ...);
struct tm;
__SIZE_TYPE__ strftime(char *, __SIZE_TYPE__, const char *, const struct tm *);

void scan(int i, unsigned u, short h, float f, double d, char *s, const char *fixed, void *p) {
    scanf("%d %u %d %hd %f %lf %9s %c %*d %p %ms", &i, &u, &u, &h, &f, &d, s, s, &p, &s);
    scanf("%[]%d] %[^]] %n", s, s, &i);
    scanf("%d", i);
    scanf("%d", &h);
    scanf("%f", &d);
    scanf("%s", &s);
    scanf("%s", fixed);
    scanf("%0s", s);
    scanf("%[a-z", s);
    scanf("%*ld");
    scanf("%.2f", &f);
}

void show(char *s, const struct tm *time) {
    strftime(s, 9, "%Y-%m-%d %-H:%M %Ex %Od %% %F %z", time);
    strftime(s, 9, "%Q", time);
    strftime(s, 9, "%Ed", time);
    strftime(s, 9, "%_-d", time);
}
