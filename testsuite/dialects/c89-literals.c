/* flags: -std=c89 -pedantic --target=i386-linux-gnu */
long largest = 2147483647;
unsigned long in_hex = 0x80000000;
unsigned long decimal = 2147483648; /* warning at `2`: unsigned in C89, but signed from C99 on */
double past_long = 4294967296; /* warning at `4`: needs 'long long', which C89 lacks [-Wlong-long] */
double suffixed = 1LL; /* warning at `1`: no 'long long' constants before C99 [-Wlong-long] */
double excused = __extension__ 1LL;
double hex = 0x1p0; /* warning at `0`: no hexadecimal floating constants before C99 */
char name[] = "\u00e9"; /* warning at `"`: no universal character names before C99 */

#define TIMES_5(s) s s s s s
#define TIMES_100(s) TIMES_5(TIMES_5(s s s s))
char longest[] = "123456789" TIMES_100("12345");
char too_long[] = "1234567890" TIMES_100("12345"); /* warning at `"`: length 510 is longer than the 509 that C89 */
