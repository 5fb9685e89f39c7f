#define HERE __LINE__
_Static_assert(HERE == 2 && __COUNTER__ == 0 && __COUNTER__ == 1 && __INCLUDE_LEVEL__ == 0, "");
#line 0x10 // error: decimal digits
#line 1 name // error: in quotes
#line 010 "folder/renamed.c"
_Static_assert(HERE == 10 && sizeof __FILE__ == 17 && sizeof __FILE_NAME__ == 10, "");
