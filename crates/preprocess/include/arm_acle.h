/* The Arm C Language Extensions, for a target whose compiler is not installed. */
#ifndef __CTYCK_ARM_ACLE_H
#define __CTYCK_ARM_ACLE_H
#include <stdint.h>

void __nop(void), __wfi(void), __wfe(void), __sev(void), __sevl(void), __yield(void);
void __dbg(unsigned), __dmb(unsigned), __dsb(unsigned), __isb(unsigned);
void __pld(const volatile void *), __pli(const volatile void *);

uint32_t __ror(uint32_t, uint32_t), __rev(uint32_t), __rev16(uint32_t), __rbit(uint32_t);
unsigned long __rorl(unsigned long, uint32_t), __revl(unsigned long), __rev16l(unsigned long), __rbitl(unsigned long);
uint64_t __rorll(uint64_t, uint32_t), __revll(uint64_t), __rev16ll(uint64_t), __rbitll(uint64_t);
unsigned __clz(uint32_t), __clzl(unsigned long), __clzll(uint64_t);
unsigned __cls(uint32_t), __clsl(unsigned long), __clsll(uint64_t);
int16_t __revsh(int16_t);

#ifdef __ARM_FEATURE_SAT
int32_t __ssat(int32_t, unsigned);
uint32_t __usat(int32_t, unsigned);
#endif

#ifdef __ARM_FEATURE_QBIT
int __saturation_occurred(void);
void __set_saturation_occurred(int), __ignore_saturation(void);
#endif

#ifdef __ARM_FEATURE_DSP
int32_t __qadd(int32_t, int32_t), __qsub(int32_t, int32_t), __qdbl(int32_t);
int32_t __smulbb(int32_t, int32_t), __smulbt(int32_t, int32_t);
int32_t __smultb(int32_t, int32_t), __smultt(int32_t, int32_t);
int32_t __smulwb(int32_t, int32_t), __smulwt(int32_t, int32_t);
int32_t __smlabb(int32_t, int32_t, int32_t), __smlabt(int32_t, int32_t, int32_t);
int32_t __smlatb(int32_t, int32_t, int32_t), __smlatt(int32_t, int32_t, int32_t);
int32_t __smlawb(int32_t, int32_t, int32_t), __smlawt(int32_t, int32_t, int32_t);
#endif

#ifdef __ARM_FEATURE_SIMD32
typedef int32_t int8x4_t, int16x2_t;
typedef uint32_t uint8x4_t, uint16x2_t;
int16x2_t __ssat16(int16x2_t, unsigned), __usat16(int16x2_t, unsigned), __sxtb16(int8x4_t);
uint16x2_t __uxtb16(uint8x4_t);
int16x2_t __sxtab16(int16x2_t, int8x4_t);
uint16x2_t __uxtab16(uint16x2_t, uint8x4_t);
int8x4_t __qadd8(int8x4_t, int8x4_t), __qsub8(int8x4_t, int8x4_t);
int8x4_t __sadd8(int8x4_t, int8x4_t), __ssub8(int8x4_t, int8x4_t);
int8x4_t __shadd8(int8x4_t, int8x4_t), __shsub8(int8x4_t, int8x4_t);
uint8x4_t __uadd8(uint8x4_t, uint8x4_t), __usub8(uint8x4_t, uint8x4_t);
uint8x4_t __uhadd8(uint8x4_t, uint8x4_t), __uhsub8(uint8x4_t, uint8x4_t);
uint8x4_t __uqadd8(uint8x4_t, uint8x4_t), __uqsub8(uint8x4_t, uint8x4_t);
uint8x4_t __sel(uint8x4_t, uint8x4_t);
int16x2_t __qadd16(int16x2_t, int16x2_t), __qsub16(int16x2_t, int16x2_t);
int16x2_t __qasx(int16x2_t, int16x2_t), __qsax(int16x2_t, int16x2_t);
int16x2_t __sadd16(int16x2_t, int16x2_t), __ssub16(int16x2_t, int16x2_t);
int16x2_t __sasx(int16x2_t, int16x2_t), __ssax(int16x2_t, int16x2_t);
int16x2_t __shadd16(int16x2_t, int16x2_t), __shsub16(int16x2_t, int16x2_t);
int16x2_t __shasx(int16x2_t, int16x2_t), __shsax(int16x2_t, int16x2_t);
uint16x2_t __uadd16(uint16x2_t, uint16x2_t), __usub16(uint16x2_t, uint16x2_t);
uint16x2_t __uasx(uint16x2_t, uint16x2_t), __usax(uint16x2_t, uint16x2_t);
uint16x2_t __uhadd16(uint16x2_t, uint16x2_t), __uhsub16(uint16x2_t, uint16x2_t);
uint16x2_t __uhasx(uint16x2_t, uint16x2_t), __uhsax(uint16x2_t, uint16x2_t);
uint16x2_t __uqadd16(uint16x2_t, uint16x2_t), __uqsub16(uint16x2_t, uint16x2_t);
uint16x2_t __uqasx(uint16x2_t, uint16x2_t), __uqsax(uint16x2_t, uint16x2_t);
uint32_t __usad8(uint8x4_t, uint8x4_t), __usada8(uint8x4_t, uint8x4_t, uint32_t);
int32_t __smuad(int16x2_t, int16x2_t), __smuadx(int16x2_t, int16x2_t);
int32_t __smusd(int16x2_t, int16x2_t), __smusdx(int16x2_t, int16x2_t);
int32_t __smlad(int16x2_t, int16x2_t, int32_t), __smladx(int16x2_t, int16x2_t, int32_t);
int32_t __smlsd(int16x2_t, int16x2_t, int32_t), __smlsdx(int16x2_t, int16x2_t, int32_t);
int64_t __smlald(int16x2_t, int16x2_t, int64_t), __smlaldx(int16x2_t, int16x2_t, int64_t);
int64_t __smlsld(int16x2_t, int16x2_t, int64_t), __smlsldx(int16x2_t, int16x2_t, int64_t);
#endif

#ifdef __ARM_FEATURE_CRC32
uint32_t __crc32b(uint32_t, uint8_t), __crc32cb(uint32_t, uint8_t);
uint32_t __crc32h(uint32_t, uint16_t), __crc32ch(uint32_t, uint16_t);
uint32_t __crc32w(uint32_t, uint32_t), __crc32cw(uint32_t, uint32_t);
uint32_t __crc32d(uint32_t, uint64_t), __crc32cd(uint32_t, uint64_t);
#endif

#endif
