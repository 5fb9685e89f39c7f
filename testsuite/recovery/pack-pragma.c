struct wire {
#pragma pack(1)
    char kind;
};
int sum = 1 +
#pragma pack() // error: expected an expression before '#pragma pack'
    2;
