// flags: -Wsequence-point
int use(int, int);
struct pair { int a, b; };

void f(int i, int j, int *p, struct pair *s) {
    i = i++; // warning: unsequenced modification: 'i' is changed and used again with no sequence point between
    j = i++ + i++; // warning: unsequenced modification: 'i' is changed and used again with no sequence point between
    p[i] = i++; // warning: unsequenced modification: 'i' is changed and used again with no sequence point between
    use(i++, i); // warning: unsequenced modification: 'i' is changed and used again with no sequence point between
    j = (i = 1) + i; // warning: unsequenced modification: 'i' is changed and used again with no sequence point between
    s->a = s->a++; // warning: unsequenced modification: 's->a' is changed and used again with no sequence point between
    *p = (*p)++; // warning: unsequenced modification: '*p' is changed and used again with no sequence point between
    i += ++i; // warning: unsequenced modification: 'i' is changed and used again with no sequence point between
    j = (i++, j) + i; // warning: unsequenced modification: 'i' is changed and used again with no sequence point between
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
