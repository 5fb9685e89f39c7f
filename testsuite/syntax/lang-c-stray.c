// flags: --parser=lang-c
char text[] = "@";
int sum = 1 @ 2; // error at `@`: lang-c cannot parse the code at a stray character
