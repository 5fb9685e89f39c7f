// flags: -Wpadded -Wpacked -Wpacked-not-aligned -Wflex-array-member-not-at-end
struct tight { int a; short b, c; };
struct hole { char a; int b; }; // warning at `b`: padding of 3 bytes before the member 'b' [-Wpadded]
struct tail {
  int a;
  char b;
}; // warning at `}`: padding of 3 bytes at the end of 'struct tail' [-Wpadded]
struct bits { unsigned a : 20, b : 20, c : 12; };
struct rest { unsigned a : 3; }; // warning at `}`: padding of 29 bits at the end of 'struct rest' [-Wpadded]
union odd { char a[5]; int b; }; // warning at `}`: padding of 3 bytes at the end of 'union odd' [-Wpadded]
struct anonymous { char a; struct { int b; }; };
// ^ warning at `struct {`: padding of 3 bytes before an unnamed member [-Wpadded]
struct __attribute__((packed)) needed { char a; int b; };
struct __attribute__((packed)) useless {
  int a, b;
}; // warning at `}`: needless packing: 'struct useless' has the same layout without it [-Wpacked]
struct __attribute__((aligned(8))) wide { char bytes[8]; };
struct __attribute__((packed)) loose { char a; struct wide b; };
// ^ warning at `}`: packing takes from the member 'b' the alignment of 8 that its type asks for [-Wpacked-not-aligned]
struct __attribute__((packed, aligned(8))) shifted { char a; struct wide b; char c[7]; };
// ^ warning at `b;`: packing takes from the member 'b' the alignment of 8 that its type asks for [-Wpacked-not-aligned]
struct open { int length; char text[]; };
struct last { int kind; struct open body; };
struct middle { struct open body; int kind; };
// ^ warning at `body`: the member 'body' ends in a flexible array member, but is not the last in its struct [-Wflex-array-member-not-at-end]
