/* The reader's primitives. Each is described once, in spans.pxd. */
#ifndef GRIDGAMES_SPANS_H
#define GRIDGAMES_SPANS_H

#include "intrinsics.h"

static inline uint16_t load_pair(const uint8_t *p) { uint16_t x; memcpy(&x, p, 2); return x; }

#if defined(GRIDGAMES_VECTOR) && defined(__AVX2__)

static inline span load_rows(const uint8_t *p, int64_t step, int count) {
    if (count == 1) return load_span(p);
    if (count == 2)
        return _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)p)),
                                       _mm_loadu_si128((const __m128i *)(p + step)), 1);
#define ROW(i) _mm256_set1_epi64x((long long)load_word(p + i * step))
    return _mm256_blend_epi32(_mm256_blend_epi32(ROW(0), ROW(1), 0x0C),
                              _mm256_blend_epi32(ROW(2), ROW(3), 0xC0), 0xF0);
#undef ROW
}
#define wall_bits(a) span_bits(_mm256_slli_epi64(a, 7))
#define mark_bits(a) span_bits(_mm256_slli_epi64(a, 1))
/* The three cells differ in their low four bits, by which this table is indexed. */
static inline span alphabet_of(uint8_t letter) {
    uint64_t low = 0x8080808023808080 ^ (uint64_t)(letter ^ 0x80) << 8 * (letter & 7);
    uint64_t high = 0x802E808080808080;
    return _mm256_setr_epi64x((long long)low, (long long)high, (long long)low, (long long)high);
}
static inline span non_cells(span a, span alphabet) {
    return _mm256_xor_si256(a, _mm256_shuffle_epi8(alphabet, a));
}

#elif defined(GRIDGAMES_VECTOR) && defined(GRIDGAMES_ARM64)

static inline span load_rows(const uint8_t *p, int64_t step, int count) {
    return count == 1 ? load_span(p) : vcombine_u8(vld1_u8(p), vld1_u8(p + step));
}
#define wall_bits(a) span_bits(vtstq_u8(a, span_of(0x01)))
#define mark_bits(a) span_bits(vtstq_u8(a, span_of(0x40)))
#define alphabet_of span_of
static inline span non_cells(span a, span alphabet) {
    span plain = span_or(span_equal(a, span_of('#')), span_equal(a, span_of('.')));
    return vmvnq_u8(span_or(plain, span_equal(a, alphabet)));
}

#else

#define load_rows(p, step, count) load_span(p)
#define wall_bits(a) span_bits(((a) & EACH_BYTE) << 7)
#define mark_bits(a) span_bits((a) << 1 & 0x80 * EACH_BYTE)
#define alphabet_of(letter) ((span)((letter) ^ '.'))
/* Spells each cell again from its two bits, and compares. */
static inline span non_cells(span a, span alphabet) {
    span walls = a & EACH_BYTE, marks = a >> 6 & (walls ^ EACH_BYTE);
    return a ^ span_of('.') ^ walls * ('#' ^ '.') ^ marks * alphabet;
}

#endif
#endif
