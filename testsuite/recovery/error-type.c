// flags: -Wextra
typedef unknown_a wide __attribute__((aligned(16))); // error: unknown type name 'unknown_a'
wide row[2];
unknown_b *const qualified(void); // error: unknown type name 'unknown_b'
typedef unknown_c *maker(void); // error: unknown type name 'unknown_c'
maker returns_function(void);
