/* The primitives that Cython cannot spell. All logic built on them is in Cython; each primitive
 * is described once, in intrinsics.pxd. With GRIDGAMES_VECTOR they use AVX2 or NEON. */
#ifndef GRIDGAMES_INTRINSICS_H
#define GRIDGAMES_INTRINSICS_H

#include <stdint.h>
#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "gridgames needs a little-endian machine"
#endif
#if defined(__aarch64__) || defined(_M_ARM64)
#define GRIDGAMES_ARM64 1
#endif
#define EACH_BYTE 0x0101010101010101ULL

/* ---- What differs between compilers and systems ---- */

#ifdef _WIN32
#include <intrin.h>
#endif

#ifdef _MSC_VER
#include <stdlib.h>
static inline int trailing_zeros(uint64_t x) {
    unsigned long i;
    return _BitScanForward64(&i, x) ? (int)i : 64;
}
static inline int leading_zeros(uint64_t x) {
    unsigned long i;
    return _BitScanReverse64(&i, x) ? 63 - (int)i : 64;
}
#define swap_bytes _byteswap_uint64
#define ALWAYS_INLINE __forceinline
#ifdef _M_X64
#define prefetch(p, offset) _mm_prefetch((const char *)((uintptr_t)(p) + (offset)), _MM_HINT_T0)
#else
#define prefetch(p, offset) ((void)0)
#endif
#else
static inline int trailing_zeros(uint64_t x) { return x ? __builtin_ctzll(x) : 64; }
static inline int leading_zeros(uint64_t x) { return x ? __builtin_clzll(x) : 64; }
#define swap_bytes __builtin_bswap64
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define prefetch(p, offset) __builtin_prefetch((const void *)((uintptr_t)(p) + (offset)))
#endif

static inline const char *vector_unit(void) {
#if defined(GRIDGAMES_ARM64)
    return "neon";
#elif defined(_MSC_VER) && defined(_M_X64)
    int basic[4], extended[4];
    const int avx_saved = 3 << 27, bmi_avx2_bmi2 = 1 << 3 | 1 << 5 | 1 << 8;
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return (basic[2] & avx_saved) == avx_saved && (_xgetbv(0) & 6) == 6 &&
           (extended[1] & bmi_avx2_bmi2) == bmi_avx2_bmi2 ? "avx2" : "";
#elif defined(__x86_64__)
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") ? "avx2" : "";
#else
    return "";
#endif
}

#ifdef __linux__
#include <sys/mman.h>
static inline void prefer_huge_pages(void *p, size_t size) {
    size_t into_page = (uintptr_t)p % 4096;
    madvise((char *)p - into_page, size + into_page, MADV_HUGEPAGE);
}
#else
#define prefer_huge_pages(p, size) ((void)0)
#endif

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define forbid_access ASAN_POISON_MEMORY_REGION
#else
#define forbid_access(p, size) ((void)0)
#endif

/* ---- Words ---- */

static inline uint64_t load_word(const uint8_t *p) { uint64_t x; memcpy(&x, p, 8); return x; }
static inline void store_word(uint8_t *p, uint64_t x) { memcpy(p, &x, 8); }
static inline void store_half(uint8_t *p, uint32_t x) { memcpy(p, &x, 4); }
static inline int count_ones(uint64_t x) {
    x -= x >> 1 & 0x55 * EACH_BYTE;
    x = (x & 0x33 * EACH_BYTE) + (x >> 2 & 0x33 * EACH_BYTE);
    return (int)(((x + (x >> 4)) & 0x0F * EACH_BYTE) * EACH_BYTE >> 56);
}

#if defined(GRIDGAMES_VECTOR) && defined(__AVX2__)

/* ---- AVX2 ---- */

#include <immintrin.h>
enum { SPAN = 32, LANES = 4 };
typedef __m256i block;
#define load_block(p) _mm256_loadu_si256((const __m256i *)(p))
#define store_block(p, a) _mm256_storeu_si256((__m256i *)(p), a)
#define repeat(x) _mm256_set1_epi64x((long long)(x))
#define both _mm256_and_si256
#define either _mm256_or_si256
#define differ _mm256_xor_si256
#define without(a, b) _mm256_andnot_si256(b, a)
#define lane_plus _mm256_add_epi64
#define lane_minus _mm256_sub_epi64
#define lane_up _mm256_sllv_epi64
#define lane_down _mm256_srlv_epi64
#define zero_lanes(a) _mm256_cmpeq_epi64(a, _mm256_setzero_si256())
#define rotate_up(a) _mm256_permute4x64_epi64(a, 0x93)
#define rotate_down(a) _mm256_permute4x64_epi64(a, 0x39)
static inline int is_zero(block a) { return _mm256_testz_si256(a, a); }
#define BYTE_TABLE(low, high) _mm256_setr_epi64x(low, high, low, high)
static inline block lane_mirror(block a) {
    const block nibbles = BYTE_TABLE(0x0E060A020C040800, 0x0F070B030D050901);
    const block low = repeat(0x0F * EACH_BYTE);
    a = either(_mm256_shuffle_epi8(_mm256_slli_epi64(nibbles, 4), both(a, low)),
               _mm256_shuffle_epi8(nibbles, both(_mm256_srli_epi64(a, 4), low)));
    return _mm256_shuffle_epi8(a, BYTE_TABLE(0x0001020304050607, 0x08090A0B0C0D0E0F));
}
static inline block bits_to_bytes(const uint8_t *p) {
    const block bit = repeat(0x8040201008040201);
    block source = _mm256_setr_epi64x(0, EACH_BYTE, 2 * EACH_BYTE, 3 * EACH_BYTE);
    block bytes = _mm256_shuffle_epi8(_mm256_set1_epi32((int)load_word(p)), source);
    return _mm256_cmpeq_epi8(both(bytes, bit), bit);
}
#define bytes_to_bits(a, bit) ((uint32_t)_mm256_movemask_epi8(_mm256_slli_epi64(a, 7 - (bit))))
static inline block load_rows(const uint8_t *p, int64_t step, int count) {
    if (count == 1) return load_block(p);
    if (count == 2)
        return _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)p)),
                                       _mm_loadu_si128((const __m128i *)(p + step)), 1);
#define ROW(i) repeat(load_word(p + i * step))
    return _mm256_blend_epi32(_mm256_blend_epi32(ROW(0), ROW(1), 0x0C),
                              _mm256_blend_epi32(ROW(2), ROW(3), 0xC0), 0xF0);
#undef ROW
}
/* The three cells differ in their low four bits, by which this table is indexed. */
static inline block alphabet_of(uint8_t letter) {
    uint64_t low = 0x8080808023808080 ^ (uint64_t)(letter ^ 0x80) << 8 * (letter & 7);
    return BYTE_TABLE((long long)low, (long long)0x802E808080808080);
}
#define non_cells(a, alphabet) differ(a, _mm256_shuffle_epi8(alphabet, a))

#elif defined(GRIDGAMES_VECTOR) && defined(GRIDGAMES_ARM64)

/* ---- NEON ---- */

#include <arm_neon.h>
enum { SPAN = 16, LANES = 2 };
typedef uint64x2_t block;
#define as_bytes vreinterpretq_u8_u64
#define as_block vreinterpretq_u64_u8
#define load_block(p) as_block(vld1q_u8(p))
#define store_block(p, a) vst1q_u8(p, as_bytes(a))
#define repeat vdupq_n_u64
#define both vandq_u64
#define either vorrq_u64
#define differ veorq_u64
#define without vbicq_u64
#define lane_plus vaddq_u64
#define lane_minus vsubq_u64
#define lane_up(a, n) vshlq_u64(a, vreinterpretq_s64_u64(n))
#define lane_down(a, n) vshlq_u64(a, vnegq_s64(vreinterpretq_s64_u64(n)))
#define zero_lanes vceqzq_u64
#define rotate_down rotate_up
#define lane_mirror(a) as_block(vrev64q_u8(vrbitq_u8(as_bytes(a))))
static inline block rotate_up(block a) { return vextq_u64(a, a, 1); }
static inline int is_zero(block a) { return !vmaxvq_u32(vreinterpretq_u32_u64(a)); }
static inline block bits_to_bytes(const uint8_t *p) {
    uint8x16_t bytes = vcombine_u8(vdup_n_u8(p[0]), vdup_n_u8(p[1]));
    return as_block(vtstq_u8(bytes, as_bytes(repeat(0x8040201008040201ULL))));
}
static inline uint32_t bytes_to_bits(block a, int bit) {
    uint8x16_t set = vtstq_u8(as_bytes(a), vdupq_n_u8((uint8_t)(1 << bit)));
    uint8x16_t bits = vandq_u8(set, as_bytes(repeat(0x8040201008040201ULL)));
    bits = vpaddq_u8(bits, bits);
    bits = vpaddq_u8(bits, bits);
    return vgetq_lane_u16(vreinterpretq_u16_u8(vpaddq_u8(bits, bits)), 0);
}
static inline block load_rows(const uint8_t *p, int64_t step, int count) {
    return count == 1 ? load_block(p) : as_block(vcombine_u8(vld1_u8(p), vld1_u8(p + step)));
}
#define alphabet_of(letter) as_block(vdupq_n_u8(letter))
static inline block non_cells(block a, block alphabet) {
    uint8x16_t text = as_bytes(a);
    uint8x16_t plain = vorrq_u8(vceqq_u8(text, vdupq_n_u8('#')), vceqq_u8(text, vdupq_n_u8('.')));
    return as_block(vmvnq_u8(vorrq_u8(plain, vceqq_u8(text, as_bytes(alphabet)))));
}

#else

/* ---- Portable ---- */

enum { SPAN = 8, LANES = 1 };
typedef uint64_t block;
#define load_block load_word
#define store_block store_word
#define repeat(x) ((block)(x))
#define both(a, b) ((a) & (b))
#define either(a, b) ((a) | (b))
#define differ(a, b) ((a) ^ (b))
#define without(a, b) ((a) & ~(b))
#define lane_plus(a, b) ((a) + (b))
#define lane_minus(a, b) ((a) - (b))
#define lane_up(a, n) ((a) << (n))
#define lane_down(a, n) ((a) >> (n))
#define zero_lanes(a) (0 - (block)!(a))
#define rotate_up(a) (a)
#define rotate_down(a) (a)
#define is_zero(a) (!(a))
static inline block lane_mirror(block a) {
    a = (a >> 1 & 0x55 * EACH_BYTE) | (a & 0x55 * EACH_BYTE) << 1;
    a = (a >> 2 & 0x33 * EACH_BYTE) | (a & 0x33 * EACH_BYTE) << 2;
    return swap_bytes((a >> 4 & 0x0F * EACH_BYTE) | (a & 0x0F * EACH_BYTE) << 4);
}
static inline block bits_to_bytes(const uint8_t *p) {
    uint64_t picked = *p * EACH_BYTE & 0x8040201008040201ULL;
    return ((picked + 0x7F * EACH_BYTE) >> 7 & EACH_BYTE) * 0xFF;
}
#define bytes_to_bits(a, bit) ((uint32_t)(((a) >> (bit) & EACH_BYTE) * 0x0102040810204080ULL >> 56))
#define load_rows(p, step, count) load_block(p)
#define alphabet_of(letter) ((block)((letter) ^ '.'))
/* Spells each cell again from its wall bit and its letter bit, and compares. */
static inline block non_cells(block a, block alphabet) {
    block walls = a & EACH_BYTE, marks = a >> 6 & (walls ^ EACH_BYTE);
    return a ^ '.' * EACH_BYTE ^ walls * ('#' ^ '.') ^ marks * alphabet;
}

#endif
#endif
