// flags: -Wunused-ignore -Wpointer-sign
char same_line = 1000; // ctyck: ignore[overflow] it wraps on purpose
/* ctyck: ignore[-Woverflow] */
// Another comment may come between.
char next_line = 1000;
char line_after_that = 1000; // warning: [-Woverflow]
/* ctyck: ignore[overflow, pointer-sign] */ char both = 1000; unsigned char *text = "a";
char in_string[] = "// ctyck: ignore[overflow]", beside = 1000; // warning: [-Woverflow]
char other_name = 1000; // ctyck: ignore[pointer-sign]
// ^ warning: [-Woverflow] // warning at `pointer-sign`: this comment silences no 'pointer-sign' warning
int *breach = 1; // ctyck: ignore[int-conversion]
// ^ error: [-Wint-conversion] // warning: silences no 'int-conversion' warning
int misspelt; // ctyck: ignore[overfolw] // warning: this comment silences nothing: no warning is named 'overfolw'
int never; // ctyck: ignore[undeclared] // warning: this comment silences nothing: 'undeclared' is a breach of C
int not_on; // ctyck: ignore[shadow]
#ifndef __CTYCK__
#error // ctyck: ignore[overflow]
#endif
