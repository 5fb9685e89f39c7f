#assert colour(red) // warning: #assert is a deprecated GNU extension
#if !#colour(red) // warning: assertions are a deprecated GNU extension
#error
#endif
#assert 3 // warning: #assert is a deprecated // error at `3`: expected a predicate name, not '3'
#assert colour() // warning: #assert is a deprecated // error at `)`: expected an answer and ')' before ')'
#assert colour // warning: #assert is a deprecated // error: expected '(' after the predicate
#unassert colour // warning: #unassert is a deprecated
#if #colour // warning: assertions are a deprecated
#error
#endif
int after;
