// flags: --sparse -Wall
#if __CHECKER__ != 1 || !__has_attribute(noderef) || !__has_attribute(__context__)
#error
#endif

struct lock { int held; };
void unlock(struct lock *lock) __attribute__((context(lock, 1, 0)));

void lock(struct lock *lock) __attribute__((context(&lock->held, 0, 1))) {
    __context__(lock, 1);
    __context__(NOT_DECLARED, -1);
    __range__(lock->held, 0, 1);
}

int builtins(int __attribute__((nocast)) n, char __attribute__((safe)) *p) {
    _Static_assert(__sizeof_ptr__(p) == 1, "");
    return __builtin_safe_p(n) && __builtin_warning(n, "text");
}

#define SAME_TYPE(p) ((void)((p) == (p)))
void repeats_its_argument(char **p) { SAME_TYPE(*p++); }

void cold(void) __attribute__((cold)) {} // error: attributes of a function definition must come before
