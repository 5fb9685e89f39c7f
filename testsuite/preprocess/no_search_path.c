// flags: -nostdinc
#include <stddef.h> // error: there is no folder to look in
