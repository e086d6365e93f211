/* What every generated C file starts with: types, the 68000's own multiply and divide, and
   integers wider than 64 bits. */

typedef unsigned char u8;
typedef signed char s8;
typedef unsigned short u16;
typedef short s16;
typedef unsigned u32;
typedef int s32;
typedef unsigned long long u64;
typedef long long s64;

#define INLINE static inline __attribute__((always_inline))
#define EXPECT(condition, usual) __builtin_expect_with_probability(condition, usual, 0.98)
#define HELPER static __attribute__((unused, noipa))

/* Under other names, since GCC's inline forms of these assume even addresses. */
void copy_bytes(char *, char *, u32) asm("memcpy");
void move_bytes(char *, char *, u32) asm("memmove");
void fill_bytes(char *, u32, u32) asm("memset");

/* Hides where a pointer came from, so that GCC keeps it in an address register as it is. */
INLINE char *opaque(char *pointer) {
  asm("" : "+a"(pointer));
  return pointer;
}

INLINE u16 mask_interrupts(void) {
  u16 status;
  asm volatile("move.w %%sr,%0\n\tori.w #0x700,%%sr" : "=d"(status) : : "memory");
  return status;
}

INLINE void restore_interrupts(u16 status) { asm volatile("move.w %0,%%sr" : : "d"(status) : "memory"); }

/* In assembly, or GCC would make a long row of sums of it. */
INLINE u32 mulu(u16 a, u16 b) {
  u32 product;
  asm("mulu.w %2,%0" : "=d"(product) : "0"(a), "dmi"(b));
  return product;
}

/* Both return the remainder in the high word and the quotient, which must fit, in the low. */
INLINE u32 divu(u32 dividend, u16 divisor) {
  asm volatile("divu.w %1,%0" : "+d"(dividend) : "dmi"(divisor));
  return dividend;
}

INLINE u32 divs(s32 dividend, s16 divisor) {
  asm volatile("divs.w %1,%0" : "+d"(dividend) : "dmi"(divisor));
  return dividend;
}

/* 32 bits by 16, in a second step only where the quotient needs more than a word. */
INLINE u32 divu_long(u32 dividend, u16 divisor, int remainder) {
  u32 high = 0;
  if (__builtin_expect((u16)(dividend >> 16) >= divisor, 0)) {
    high = divu(dividend >> 16, divisor);
    dividend = (high & 0xFFFF0000) | (u16)dividend;
  }
  u32 low = divu(dividend, divisor);
  return remainder ? low >> 16 : high << 16 | (u16)low;
}

INLINE u32 divs_long(s32 dividend, s16 divisor, int remainder) {
  s32 both = dividend;
  u8 overflow;
  asm volatile("divs.w %2,%0\n\tsvs %1" : "+d"(both), "=d"(overflow) : "dmi"(divisor));
  if (__builtin_expect(overflow, 0)) return remainder ? dividend % (s32)divisor : dividend / (s32)divisor;
  return remainder ? both >> 16 : (s16)both;
}

/* Wide integers are N limbs, the lowest first. Bits above the integer's width are zero. */
#define EACH(N) for (int i = 0; i < N; i++)
#define WIDE_LOGIC(N, name, op) \
  HELPER wide##N __wide##N##_##name(wide##N a, wide##N b) { EACH(N) a.limb[i] op b.limb[i]; return a; }

#define WIDE(N) \
  typedef struct { u32 limb[N]; } wide##N; \
  WIDE_LOGIC(N, and, &=) WIDE_LOGIC(N, or, |=) WIDE_LOGIC(N, xor, ^=) \
  HELPER wide##N __wide##N##_add(wide##N a, wide##N b) { \
    u64 carry = 0; \
    EACH(N) { carry += (u64)a.limb[i] + b.limb[i]; a.limb[i] = carry; carry >>= 32; } \
    return a; } \
  HELPER wide##N __wide##N##_sub(wide##N a, wide##N b) { \
    s64 borrow = 0; \
    EACH(N) { borrow += (s64)a.limb[i] - b.limb[i]; a.limb[i] = borrow; borrow >>= 32; } \
    return a; } \
  HELPER wide##N __wide##N##_mul(wide##N a, wide##N b) { \
    wide##N product = {}; \
    EACH(N) { \
      u64 carry = 0; \
      for (int j = 0; a.limb[i] && i + j < N; j++) { \
        carry += (u64)a.limb[i] * b.limb[j] + product.limb[i + j]; \
        product.limb[i + j] = carry; carry >>= 32; } } \
    return product; } \
  HELPER int __wide##N##_order(wide##N a, wide##N b) { \
    for (int i = N; i--;) if (a.limb[i] != b.limb[i]) return a.limb[i] < b.limb[i] ? -1 : 1; \
    return 0; } \
  /* Bit `from` of `a` becomes bit 0; where `a` has no bits, there are zeros. */ \
  HELPER wide##N __wide##N##_shift(wide##N a, s32 from) { \
    wide##N shifted; \
    EACH(N) { \
      u32 low = i + (from >> 5), high = low + 1; \
      u64 pair = (u64)(high < N ? a.limb[high] : 0) << 32 | (low < N ? a.limb[low] : 0); \
      shifted.limb[i] = pair >> (from & 31); } \
    return shifted; } \
  HELPER wide##N __wide##N##_divide(wide##N a, wide##N b, int remainder) { \
    wide##N rest = {}; \
    for (int bit = 0; bit < 32 * N; bit++) { \
      u32 carry = 0; \
      EACH(N) { u32 top = a.limb[i] >> 31; a.limb[i] = a.limb[i] << 1 | carry; carry = top; } \
      EACH(N) { u32 top = rest.limb[i] >> 31; rest.limb[i] = rest.limb[i] << 1 | carry; carry = top; } \
      if (carry || __wide##N##_order(rest, b) >= 0) { rest = __wide##N##_sub(rest, b); a.limb[0] |= 1; } } \
    return remainder ? rest : a; }
