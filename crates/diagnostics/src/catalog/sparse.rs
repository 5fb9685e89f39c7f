//! The rules of `--sparse`. As in sparse, `-Wsparse-error` promotes them, and a plain `-Werror` does not.

crate::rule::rules! {
    topic 14;

    /// With `--sparse`, pointers into two address spaces are mixed, or a cast without `force` takes a pointer out of
    /// its space. In Linux, a `__user` or `__iomem` address means nothing as a pointer of the kernel's own.
    ADDRESS_SPACE = "address-space", ByDefault,
        "// flags: --sparse\n#define __user __attribute__((address_space(__user)))\nchar *name(char __user *p) { return p; }"
        => "#define __user __attribute__((address_space(__user)))\nchar __user *name(char __user *p) { return p; }";

    /// With `--sparse`, an object of a `noderef` type is read or written directly, and not through the function that
    /// knows how to reach it. Its address may be taken, and keeps the mark.
    NODEREF = "noderef", ByDefault,
        "// flags: --sparse\n#define __iomem __attribute__((noderef))\nint status(int __iomem *reg) { return *reg; }"
        => "#define __iomem __attribute__((noderef))\nint readl(int __iomem *);\nint status(int __iomem *reg) { return readl(reg); }";

    /// With `--sparse`, a value of a `bitwise` type, such as `__be32`, is mixed with another type or used as a number.
    /// Such a *restricted* type allows only `&`, `|`, `^`, `~`, `==` and `!=` within itself, the constant 0, and a test
    /// of truth. A cast needs `force`.
    BITWISE = "bitwise", ByDefault,
        "// flags: --sparse\ntypedef unsigned __attribute__((bitwise)) __be32;\nint is_low(__be32 port) { return port < 1024; }"
        => "typedef unsigned __attribute__((bitwise)) __be32;\nunsigned ntohl(__be32);\nint is_low(__be32 port) { return ntohl(port) < 1024; }";

    /// With `--sparse`, a cast without `force` makes a pointer to a `bitwise` type from another pointer, or the
    /// reverse.
    BITWISE_POINTER = "bitwise-pointer", By["sparse-all"],
        "// flags: --sparse\ntypedef unsigned __attribute__((bitwise)) __be32;\nunsigned *raw(__be32 *p) { return (unsigned *)p; }"
        => "typedef unsigned __attribute__((bitwise)) __be32;\nunsigned *raw(__be32 *p) { return (__attribute__((force)) unsigned *)p; }";

    /// With `--sparse`, a cast without `force` puts a pointer into an address space. One from `unsigned long`,
    /// `uintptr_t` or a null pointer constant is not reported.
    CAST_TO_AS = "cast-to-as", By["sparse-all"],
        "// flags: --sparse\n#define __user __attribute__((address_space(__user)))\nvoid __user *out(void *p) { return (void __user *)p; }"
        => "#define __user __attribute__((address_space(__user)))\nvoid __user *out(void __user *p) { return p; }";

    /// With `--sparse`, a cast without `force` turns a pointer into an address space into an `unsigned long` or a
    /// `uintptr_t`, which `-Waddress-space` allows.
    CAST_FROM_AS = "cast-from-as", By["sparse-all"],
        "// flags: --sparse\n#define __user __attribute__((address_space(__user)))\nunsigned long bits(void __user *p) { return (unsigned long)p; }"
        => "#define __user __attribute__((address_space(__user)))\nunsigned long bits(void __user *p) { return (__attribute__((force)) unsigned long)p; }";
}
