// flags: --target=aarch64-linux-gnu --sysroot=nowhere
#include <stddef.h>
#include <stdio.h> // error: no C library is found for aarch64-linux-gnu: install its headers // note: look
#include <sys/types.h> // note: it is also included here
#include <zlib.h> // error: 'zlib.h' file not found // note: look
