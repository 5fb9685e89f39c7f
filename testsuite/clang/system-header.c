// flags: --compiler=clang
# 1 "old.h" 1 3
typedef *handle;
# 5 "system-header.c" 2
typedef *own; // error: implicit 'int'
