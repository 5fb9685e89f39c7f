// flags: -Wkeyword-macro
#define inline // warning at `inline`: the keyword 'inline' is used as a macro name [-Wkeyword-macro]
#define in_line
#undef const // warning at `const`: the keyword 'const' is used as a macro name [-Wkeyword-macro]
