int zero __attribute__((aligned(0)));
// ^ warning at `aligned`: attribute 'aligned' is ignored: it asks for an alignment of zero [-Wattributes]
int huge __attribute__((aligned(1 << 30)));
// ^ error at `aligned`: invalid attribute 'aligned': it asks for 1073741824, but the maximum is 268435456
int number __attribute__((nonstring));
// ^ warning at `nonstring`: attribute 'nonstring' is ignored: it needs an array of characters or a pointer to them [-Wattributes]
typedef int not_a_union __attribute__((transparent_union));
// ^ warning at `transparent_union`: attribute 'transparent_union' is ignored: it needs a union [-Wattributes]
int falls __attribute__((fallthrough));
// ^ warning at `fallthrough`: attribute 'fallthrough' is ignored: it applies only to statements [-Wattributes]
int unnamed_mode __attribute__((mode(4)));
// ^ warning at `mode(`: attribute 'mode' is ignored: it needs the name of a machine mode [-Wattributes]
typedef int quad __attribute__((mode(V4SI)));
// ^ warning at `mode`: vector modes are deprecated; use 'vector_size' [-Wattributes]
enum __attribute__((noinit)) colour { RED };
// ^ warning at `noinit`: attribute 'noinit' is ignored: it does not apply to an enum such as 'colour' [-Wattributes]
int asked = __builtin_has_attribute(zero, shiny); // error at `shiny`: unknown attribute 'shiny'
struct packet {
    int length __attribute__((common));
    // ^ warning at `common`: attribute 'common' is ignored: it does not apply to a member such as 'length' [-Wattributes]
    int scalar __attribute__((strict_flex_array(1)));
    // ^ error at `strict_flex_array`: invalid attribute 'strict_flex_array': it needs an array
    char level[1] __attribute__((strict_flex_array(4)));
    // ^ error at `strict_flex_array`: invalid attribute 'strict_flex_array': it needs a level from 0 to 3
    char data[] __attribute__((counted_by(1)));
    // ^ error at `counted_by`: invalid attribute 'counted_by': it needs the name of a member
};
void local(void) {
    static int kept __attribute__((cleanup(local)));
    // ^ warning at `cleanup`: attribute 'cleanup' is ignored: it does not apply to a static local variable such as 'kept' [-Wattributes]
}

char tag[4] __attribute__((aligned(4), nonstring));
int byte __attribute__((mode(QI)));
struct counted {
    int length;
    char data[] __attribute__((counted_by(length), strict_flex_array(3)));
};
