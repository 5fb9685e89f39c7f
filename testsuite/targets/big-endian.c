// flags: --target=arm-none-eabi -mbig-endian
#if __BYTE_ORDER__ != __ORDER_BIG_ENDIAN__ || !defined __ARMEB__ || defined __ARMEL__
#error "not big-endian"
#endif
