// flags: --compiler=clang-19 -Wall
#if !defined __clang__ || __clang_major__ != 19 || __GNUC__ != 4
#error "not clang"
#endif
#if !__has_feature(nullability) || !__has_extension(overloadable_unmarked) || __has_feature(blocks)
#error "features"
#endif
#if !__has_warning("-Wdocumentation") || __has_warning("-Wmaybe-uninitialized")
#error "warnings"
#endif
#if !__has_attribute(overloadable) || __has_attribute(access) || !__has_builtin(__builtin_assume)
#error "attributes and builtins"
#endif
#if __is_identifier(_Nullable) || !__is_identifier(_Float32) || __building_module(std)
#error "keywords"
#endif
#if !__is_target_os(linux) || __is_target_vendor(apple) || __is_target_variant_os(ios)
#error "target"
#endif

typedef float _Float32;

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wunused"
#pragma clang diagnostic ignored "-Wdocumentation"
void quiet(void) { int unused; }
#pragma clang diagnostic pop
#pragma clang loop unroll(enable)
#pragma mark - Section
void loud(void) { int unused; } // warning: unused variable 'unused'

#define PACKING 2
#pragma pack(push, PACKING)
struct packed { char c; int n; };
#pragma pack(pop)
#pragma options align=packed
struct tight { char c; int n; };
#pragma options align=reset
#pragma options align=sideways // warning: malformed #pragma options is ignored
_Static_assert(sizeof(struct packed) == 6 && sizeof(struct tight) == 5, "");

int outer(void) {
  int inner(void) { return 1; } // error: nested function 'inner', which clang does not support
  return 0;
}
