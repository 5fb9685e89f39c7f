// flags: -Wsequence-point
int use(int, int);
struct pair { int a, b; };

void f(int i, int j, int *p, struct pair *s) {
    i = i++;
    j = i++ + i++;
    p[i] = i++;
    use(i++, i);
    j = (i = 1) + i;
    s->a = s->a++;
    *p = (*p)++;
    i += ++i;
    j = (i++, j) + i;
    i = i + 1;
    i = use(i++, j);
    j = i++ && i++;
    j = i++ ? i++ : i--;
    j = (i++, i++);
    i = (i++, i);
    s->a = s->b++;
    *p++ = j;
    j = i++ + sizeof(i++);
    p = &i + i++;
}
