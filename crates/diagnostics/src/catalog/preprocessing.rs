//! Rules of the preprocessor.

crate::rule::rules! {
    topic 1;

    /// The preprocessor reached an `#error` directive, or `#pragma GCC error`.
    ERROR_DIRECTIVE = "error-directive", Always,
        "#ifndef SIZE\n#error no size\n#endif" => "#define SIZE 4\n#ifndef SIZE\n#error no size\n#endif";

    /// A comment or raw string is not closed, or an identifier holds a character that it may not.
    SOURCE_TEXT = "source-text", Always, "int n; /* the count" => "int n; /* the count */";

    /// A directive is unknown or malformed, or `#if`, `#else` and `#endif` do not match.
    DIRECTIVE = "directive", Always, "#ifdef DEBUG\nint level;" => "#ifdef DEBUG\nint level;\n#endif";

    /// A header is in none of the folders that are searched, or cannot be read. Name its folder with `-I`. The check
    /// goes on, and says nothing of the names that the header may have declared.
    MISSING_HEADER = "missing-header", Always, "#include <stdef.h>" => "#include <stddef.h>";

    /// The expression of an `#if` is not an integer constant expression of macros, numbers and characters.
    CONDITION = "condition", Always, "#if VERSION = 2\n#endif" => "#if VERSION == 2\n#endif";

    /// A macro's name or parameters are malformed, or `#`, `##` or `__VA_OPT__` is misplaced in its body.
    MACRO_DEFINITION = "macro-definition", Always, "#define TEXT(x) #y" => "#define TEXT(x) #x";

    /// A macro is called with the wrong number of arguments or without its `)`, `##` makes no valid token, or a
    /// poisoned name is used.
    MACRO_USE = "macro-use", Always,
        "#define SUM(a, b) a + b\nint n = SUM(1);" => "#define SUM(a, b) a + b\nint n = SUM(1, 2);";

    /// No white space follows the name of an object-like macro, or `__VA_ARGS__` or `__VA_OPT__` appears outside the
    /// body of a macro with `...`.
    MACRO_SYNTAX = "macro-syntax", ByDefault, "#define ALL(x) __VA_ARGS__" => "#define ALL(...) __VA_ARGS__";

    /// A macro is defined again with other parameters or another body. `#undef` it first.
    MACRO_REDEFINED = "macro-redefined", ByDefault,
        "#define SIZE 4\n#define SIZE 8" => "#define SIZE 4\n#undef SIZE\n#define SIZE 8";

    /// A macro that the compiler computes, such as `__FILE__`, is defined or undefined.
    BUILTIN_MACRO_REDEFINED = "builtin-macro-redefined", ByDefault, "#define __FILE__ \"a.c\"" => "#line 1 \"a.c\"";

    /// A macro of the main file is never expanded or tested.
    UNUSED_MACROS = "unused-macros", By [], "#define SIZE 4\nint a[4];" => "#define SIZE 4\nint a[SIZE];";

    /// A macro has `...` in C90, or a name before its `...`, which is a GNU extension.
    VARIADIC_MACROS = "variadic-macros", By ["pedantic"], "#define ALL(rest...) rest" => "#define ALL(...) __VA_ARGS__";

    /// An `#if` evaluates a name that is not a macro, which counts as 0. It may be misspelled, or its header left out.
    UNDEF = "undef", By [], "#if HAVE_ZLIB\n#endif" => "#ifdef HAVE_ZLIB\n#endif";

    /// A macro's body writes `defined` into an `#if`, where compilers disagree on what it means.
    EXPANSION_TO_DEFINED = "expansion-to-defined", By ["extra", "pedantic"],
        "#define ON defined A\n#if ON\n#endif" => "#ifdef A\n#endif";

    /// The preprocessor reached a `#warning` directive, or `#pragma GCC warning`.
    CPP = "cpp", ByDefault, "#ifndef SIZE\n#warning no size\n#endif" => "#ifndef SIZE\n#define SIZE 4\n#endif";

    /// The preprocessor reached `#pragma message`.
    PRAGMA_MESSAGES = "pragma-messages", By [], "#pragma message \"slow path\"" => "/* slow path */";

    /// Text follows the end of a directive, and is ignored.
    EXTRA_TOKENS = "extra-tokens", ByDefault, "#ifdef A || B\n#endif" => "#if defined A || defined B\n#endif";

    /// Text that is not a comment follows `#else` or `#endif`, and is ignored.
    ENDIF_LABELS = "endif-labels", ByDefault, "#ifdef A\n#endif A" => "#ifdef A\n#endif /* A */";

    /// `/*` appears within a comment, as when the one before it is not closed, or a backslash carries a `//` comment
    /// on to the next line.
    COMMENT = "comment", By ["all"], "/* first\nint n; /* second */" => "/* first */\nint n; /* second */";

    /// Two question marks and a third character form a trigraph, whose meaning depends on `-std` and `-trigraphs`.
    TRIGRAPHS = "trigraphs", ByDefault, "char *s = \"what??!\";" => "char *s = \"what?\\?!\";";

    /// White space comes between a backslash and the end of its line, or the file ends in a backslash.
    BACKSLASH_NEWLINE_ESCAPE = "backslash-newline-escape", ByDefault, "#define A 1 \\ \n+ 2" => "#define A 1 \\\n+ 2";

    /// A null byte appears outside any comment or literal, and counts as a space.
    NULL_CHARACTER = "null-character", ByDefault, "int\0n;" => "int n;";

    /// A macro's body has a quote that is not closed, or `#` makes a string that ends in a backslash.
    INVALID_PP_TOKEN = "invalid-pp-token", ByDefault, "#define NAME \"ctyck" => "#define NAME \"ctyck\"";

    /// A pragma that gcc knows is malformed or out of place, and is ignored.
    PRAGMAS = "pragmas", ByDefault, "#pragma pack(3)" => "#pragma pack(4)";

    /// gcc does not know this pragma, and ignores it.
    UNKNOWN_PRAGMAS = "unknown-pragmas", By ["all"], "#pragma pak(4)" => "#pragma pack(4)";

    /// `#pragma once` appears in the main file, which nothing includes.
    PRAGMA_ONCE_OUTSIDE_HEADER = "pragma-once-outside-header", ByDefault, "#pragma once\nint n;" => "int n;";

    /// `#include_next` appears in the main file, where it means `#include`.
    INCLUDE_NEXT_OUTSIDE_HEADER = "include-next-outside-header", ByDefault,
        "#include_next <stddef.h>" => "#include <stddef.h>";

    /// `#import` and assertions are extensions that gcc has deprecated.
    DEPRECATED = "deprecated", ByDefault, "#import <stddef.h>" => "#include <stddef.h>";

    /// `__DATE__`, `__TIME__` or `__TIMESTAMP__` makes each build differ from the last.
    DATE_TIME = "date-time", By [], "char *built = __DATE__;" => "char *built = \"1.0\";";

    /// A header's guard tests one macro and defines another of a similar name, so it guards nothing.
    HEADER_GUARD = "header-guard", By ["all"],
        "#ifndef LIST_H\n#define LSIT_H\nint n;\n#endif" => "#ifndef LIST_H\n#define LIST_H\nint n;\n#endif";

    /// A Unicode control character changes the direction of the text, and the line does not change it back. The code may
    /// then look different from what is compiled. `-Wbidi-chars=any` reports every such character.
    BIDI_CHARS = "bidi-chars", ByDefault, "int n; // \u{202e}" => "int n;";

    /// A line ends in spaces or tabs. `-Wtrailing-whitespace=any` also counts form feeds and vertical tabs.
    TRAILING_WHITESPACE = "trailing-whitespace", By [], "int n; \nint m;" => "int n;\nint m;";

    /// A line is indented otherwise than `-Wleading-whitespace=spaces`, `=tabs` or `=blanks` asks.
    LEADING_WHITESPACE = "leading-whitespace", By [], "// flags: -Wleading-whitespace=spaces\n\tint n;" => "int n;";

    /// `#define` or `#undef` names a keyword.
    KEYWORD_MACRO = "keyword-macro", By [], "#define inline\nint n;" => "#define INLINE\nint n;";
}
