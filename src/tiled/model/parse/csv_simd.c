// Decodes CSV with AVX2. Each of 32 bytes gets the value of the up to four digits before it, and the values at which a
// number ends are packed together. So no branch depends on the lengths of the numbers, which vary at random.
#include "tiled/model/parse/csv_simd.h"

#ifdef __x86_64__

#include <immintrin.h>
#include <stdbool.h>

#define AVX2 __attribute__((target("avx2,bmi,popcnt")))

// For each choice among eight lanes of 16 bits, the shuffle that moves the chosen ones to the front.
static _Alignas(__m128i) uint16_t packings[256][8];

__attribute__((constructor)) static void fill_packings(void)
{
    for (int choice = 0; choice < 256; choice++)
        for (int lane = 0, count = 0; lane < 8; lane++)
            if (choice >> lane & 1)
                packings[choice][count++] = (uint16_t)(0x0100 + 0x0202 * lane);
}

typedef struct digits {
    __m256i present, values; // all ones and the digit's value; or else 0
} digits;

// The digits at `text`, in those lanes that are `wanted`.
AVX2 static inline digits digits_at(const char *text, __m256i wanted)
{
    __m256i values = _mm256_sub_epi8(_mm256_loadu_si256((const __m256i *)text), _mm256_set1_epi8('0'));
    __m256i present = wanted & _mm256_cmpeq_epi8(values, _mm256_min_epu8(values, _mm256_set1_epi8(9)));
    return (digits){present, values & present};
}

// No byte carries into its neighbour.
AVX2 static inline __m256i two_digits(digits tens, digits ones)
{
    return _mm256_add_epi8(_mm256_mullo_epi16(tens.values, _mm256_set1_epi16(10)), ones.values);
}

// The low four bits of each separator pick that very byte from the table.
AVX2 static inline __m256i separators_at(const char *text)
{
    __m256i bytes = _mm256_loadu_si256((const __m256i *)text);
    __m128i table = _mm_setr_epi8(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', 0, ',', '\r', 0, 0);
    return _mm256_cmpeq_epi8(bytes, _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), bytes));
}

AVX2 static inline uint32_t *append(uint32_t *gids, __m128i values, uint8_t choice)
{
    __m128i packed = _mm_shuffle_epi8(values, _mm_load_si128((const __m128i *)packings[choice]));
    _mm256_storeu_si256((__m256i *)gids, _mm256_cvtepu16_epi32(packed));
    return gids + __builtin_popcount(choice);
}

static const char *start_of_number(const char *end)
{
    while (end[-1] >= '0' && end[-1] <= '9')
        end--;
    return end;
}

// Corrects the gids of more than four digits, such as those with flips. Returns false if one does not fit in 32 bits.
AVX2 static bool read_long_gids(const char *text, uint32_t ends, uint32_t long_ends, uint32_t *gids)
{
    for (; long_ends; long_ends &= long_ends - 1) {
        int end = __builtin_ctz(long_ends);
        uint64_t value = 0;
        for (const char *digit = start_of_number(text + end); digit < text + end; digit++)
            if ((value = value * 10 + (uint64_t)(*digit - '0')) > UINT32_MAX)
                return false;
        gids[__builtin_popcount(ends & ((1U << end) - 1))] = (uint32_t)value;
    }
    return true;
}

AVX2 static const char *read_vectors(const char *text, const char *end, uint32_t **out)
{
    uint32_t *gids = *out;
    for (; end - text >= 32; text += 32) {
        __m256i separators = separators_at(text);
        if (~_mm256_movemask_epi8(separators | digits_at(text, _mm256_set1_epi8(-1)).present))
            break;
        digits ones = digits_at(text - 1, separators), tens = digits_at(text - 2, ones.present);
        digits hundreds = digits_at(text - 3, tens.present), thousands = digits_at(text - 4, hundreds.present);
        uint32_t ends = (uint32_t)_mm256_movemask_epi8(ones.present);
        uint32_t long_ends = (uint32_t)_mm256_movemask_epi8(digits_at(text - 5, thousands.present).present);

        __m256i low = two_digits(tens, ones), high = two_digits(thousands, hundreds);
        __m256i weights = _mm256_set1_epi16(100 << 8 | 1);
        __m256i even = _mm256_maddubs_epi16(_mm256_unpacklo_epi8(low, high), weights); // bytes 0 to 7 and 16 to 23
        __m256i odd = _mm256_maddubs_epi16(_mm256_unpackhi_epi8(low, high), weights);
        uint32_t *next = append(gids, _mm256_castsi256_si128(even), (uint8_t)ends);
        next = append(next, _mm256_castsi256_si128(odd), (uint8_t)(ends >> 8));
        next = append(next, _mm256_extracti128_si256(even, 1), (uint8_t)(ends >> 16));
        next = append(next, _mm256_extracti128_si256(odd, 1), (uint8_t)(ends >> 24));
        if (long_ends && !read_long_gids(text, ends, long_ends, gids))
            break;
        gids = next;
    }
    *out = gids;
    return start_of_number(text);
}

#endif

const char *tecs_csv_decode_simd(const char *text, __attribute__((unused)) const char *end,
                                 __attribute__((unused)) uint32_t **out)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi"))
        return read_vectors(text, end, out);
#endif
    return text;
}
