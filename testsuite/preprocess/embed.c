// flags: -std=c23
const char whole[] = {
#embed "include/three.bin" suffix(, 0)
};
const char part[] = {
#embed "include/three.bin" __limit__(1 + 1) prefix(0, 0, 0,) if_empty(!)
};
constexpr int second =
#embed "include/three.bin" gnu::offset(1) limit(1)
    ;
constexpr int none =
#embed "include/empty.bin" prefix(!) if_empty(1'000)
    ;
static_assert(sizeof whole == 4 && sizeof part == 5 && second == 'b' && none == 1000);
#if __has_embed("absent.bin") || __has_embed("include/three.bin" vendor::thing) || !true
#elifndef none
static_assert(__has_c_attribute(nodiscard) && __has_c_attribute(gnu::packed) && !__has_c_attribute(packed));
#endif
#if __has_embed("include/three.bin" limit(0)) != __STDC_EMBED_EMPTY__
#error it is empty
#endif
#embed "include/three.bin" limit(-1) // error: negative
#embed "include/three.bin" limit(1) limit(2) // error: duplicate #embed parameter
#embed "include/three.bin" size(1) // error: unknown #embed parameter
