// flags: -Wall -Wpragma-messages
#pragma pack(sideways, 2) // warning: malformed #pragma pack is ignored
#pragma pack() now // warning: extra tokens at the end of #pragma pack
#pragma pack(push, first, 2)
#pragma pack(pop, second) // warning: no #pragma pack(push) has the name 'second'
#pragma STDC FP_CONTRACT ON
#pragma STDC FP_CONTRACT MAYBE // warning: expected ON, OFF or DEFAULT after
#pragma GCC system_header // warning: #pragma GCC system_header is ignored in the main file
#pragma push_macro(NAME) // error: #pragma push_macro takes a name as in ("NAME")
#pragma GCC poison 3 // error at `3`: #pragma GCC poison takes names, not '3'
#define BAD 1
#pragma GCC poison BAD // warning at `BAD`: poisoning the macro 'BAD'
#pragma GCC warning 3 // error: #pragma GCC warning takes a string
#pragma message("hello") // warning: #pragma message: hello
#pragma message 3 // warning: #pragma message takes a string
#pragma GCC diagnostic ignored // warning: #pragma GCC diagnostic expects an option such as "-Wformat"
#pragma GCC diagnostic loud "-Wformat" // warning: expects error, warning, ignored, push or pop
#pragma GCC diagnostic ignored "-Wzzqqxx" // warning: unknown option '-Wzzqqxx' in #pragma GCC diagnostic
#pragma GCC push_options
#pragma GCC pop_options
#pragma GCC pop_options // warning: #pragma GCC pop_options without push_options
_Pragma("pack()")
_Pragma(3) // error: _Pragma takes one string literal in parentheses
