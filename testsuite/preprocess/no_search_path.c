// flags: -nostdinc
#include <stddef.h> // error: 'stddef.h' file not found // note: there is no folder to look in
