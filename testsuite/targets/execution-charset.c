// flags: -fexec-charset=GBK
_Static_assert(sizeof "中文" == 5 && sizeof u8"中文" == 7 && sizeof "\u4e2d\xff" == 4, "");
