// flags: -std=c11 -Wall -Wno-trigraphs
??=define JOIN(a, b) a ??=??= b
in\
t spl\
\
iced??(2??) = <% 1, 2 %>, *JOIN(po, inter) = spliced;
/\
* a comment *\
/
_Static_assert(sizeof "a??/
b" == 3 && 1 <\
< 1\
0 == 1024, "");
int caf\u00e9, *same = &café, $dollar;
int a\u0020b; // error: U+0020 is not valid in an identifier
/* one /* two */ // warning: within comment
