/* C2y 7.21 */
#define countof _Countof
