#define __kernel __attribute__((address_space(0)))
#define __user __attribute__((noderef, address_space(__user)))
#define __iomem __attribute__((noderef, address_space(__iomem)))
#define __private __attribute__((noderef))
#define __force __attribute__((force))
#define __bitwise __attribute__((bitwise))
#define NULL ((void *)0)

typedef unsigned short __bitwise __be16;
typedef unsigned __bitwise __be32;
typedef unsigned __bitwise __le32;
