// flags: --target=i686-w64-mingw32 -municode
#if !defined UNICODE || !defined _X86_ || defined _WIN64
#error "not 32-bit Windows"
#endif
_Static_assert(_Alignof(double) == 8 && sizeof(L'a') == 2, "");
