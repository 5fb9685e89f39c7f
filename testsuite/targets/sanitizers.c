// flags: -fsanitize=address,undefined -fno-sanitize=undefined
_Static_assert(__has_feature(address_sanitizer) && __SANITIZE_ADDRESS__, "");
_Static_assert(!__has_feature(undefined_behavior_sanitizer) && !__has_feature(thread_sanitizer), "");
