#define SHAPE(T, size, align) _Static_assert(sizeof(T) == (size) && _Alignof(T) == (align), #T)
struct straddle { char c; int a : 20, b : 20; };
SHAPE(struct straddle, 8, 4);
struct __attribute__((packed)) tight { char c; int a : 20, b : 20; };
SHAPE(struct tight, 6, 1);
struct fence { char a; long long : 0; char b; };
SHAPE(struct fence, 9, 1);
struct raised { char c; short s __attribute__((aligned(8))); };
SHAPE(struct raised, 16, 8);
typedef int loose __attribute__((aligned(1)));
struct lowered { char c; loose n; };
SHAPE(struct lowered, 5, 1);
#pragma pack(2)
struct capped { char c; int n __attribute__((aligned(8))); };
#pragma pack()
SHAPE(struct capped, 6, 2);
union overlay { char bytes[5]; int word; };
SHAPE(union overlay, 8, 4);
struct empty {};
SHAPE(struct empty, 0, 1);
struct pair { char a, b; };
SHAPE(_Atomic struct pair, 2, 2);
