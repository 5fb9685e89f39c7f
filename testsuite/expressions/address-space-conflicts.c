struct segmented { __seg_fs int member; __seg_fs int *pointer; };
// ^ error at `member`: a member cannot be in the address space '__seg_fs'
__seg_fs __seg_gs int *both; // error at `__seg_gs`: conflicting address spaces '__seg_fs' and '__seg_gs'
void parameter(__seg_fs int n); // error at `n)`: a parameter cannot be in the address space '__seg_fs'
void mix(__seg_fs int *far, __seg_fs int *other, int *near, int n) {
    far == near; // error at `=`: comparison of pointers to disjoint address spaces
    n ? far : near; // error at `:`: '?:' mixes pointers to disjoint address spaces

    far == other;
    n ? far : other;
}
