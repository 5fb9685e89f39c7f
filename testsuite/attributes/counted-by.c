struct valid { int length; char text[] __attribute__((counted_by(length))); };
struct later { long *items __attribute__((counted_by(count))); unsigned char count; };
struct nested { struct { int length; }; char text[] __attribute__((counted_by(length))); };
struct unknown { int length; char text[] __attribute__((counted_by(size))); };
// ^ error at `text`: invalid attribute 'counted_by': it names 'size', which is not a member of the same struct
struct fraction { float length; char text[] __attribute__((counted_by(length))); };
// ^ error at `text`: invalid attribute 'counted_by': it names 'length', whose type 'float' is not an integer
struct opaque { int length; struct hidden *items __attribute__((counted_by(length))); };
struct callback { int length; void (*call)(void) __attribute__((counted_by(length))); };
// ^ error at `call)`: invalid attribute 'counted_by': it cannot count objects of type 'void (void)'
