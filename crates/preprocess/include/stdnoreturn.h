/* C17 7.23 */
#define noreturn _Noreturn
