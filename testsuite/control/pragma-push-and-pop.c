#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmultichar"
#if 'ab'
#endif
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wmultichar"
#if 'ab' // error: [-Werror=multichar]
#endif
#pragma GCC diagnostic pop
#if 'ab'
#endif
#pragma GCC diagnostic pop
#if 'ab' // warning: [-Wmultichar]
#endif

// A pop too many goes back to the command line.
#pragma GCC diagnostic ignored "-Wmultichar"
#pragma GCC diagnostic pop
#if 'ab' // warning: [-Wmultichar]
#endif
