// The preprocessor machinery behind type.h. Nothing here is for direct use.
#pragma once

#include <stddef.h>

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names

#define TECS_JOIN_(a, b) TECS_JOIN_NOW_(a, b)
#define TECS_JOIN_NOW_(a, b) a##b
#define TECS_OPEN_(...) __VA_ARGS__
#define TECS_CALL_(macro, ...) macro(__VA_ARGS__)

// Each item of a declaration is a tuple, told apart by its length:
//   1 padding, 2 field, 3 field with a default, 4 array, 5 unsaved field, 6 flag, 7 required types
#define TECS_ARRAY_(type, name, length) (type, name, length, ~)
#define TECS_UNSAVED_(type, name) (type, name, ~, ~, ~)
#define TECS_FLAG_(flag) (flag, ~, ~, ~, ~, ~)
#define TECS_REQUIRES_(...) ((TECS_ADDRESSES_(__VA_ARGS__)), ~, ~, ~, ~, ~, ~)
#define TECS_LENGTH_(...) TECS_EIGHTH_(__VA_ARGS__, 7, 6, 5, 4, 3, 2, 1, ~)
#define TECS_EIGHTH_(a, b, c, d, e, f, g, h, ...) h

// Pads a list to 32 items and expands to F(T, position, item) for each. A longer list names TECS_AT_MOST_32_ITEMS.
#define TECS_MAP_(F, T, ...) TECS_MAP_PADDED_(F, T, __VA_ARGS__, \
    (~), (~), (~), (~), (~), (~), (~), (~), (~), (~), (~), (~), (~), (~), (~), (~), (~), \
    (~), (~), (~), (~), (~), (~), (~), (~), (~), (~), (~), (~), (~), (~), (~), (~))
#define TECS_MAP_PADDED_(F, T, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, \
                         aa, ab, ac, ad, ae, af, excess, ...) \
    F(T, 0, a) F(T, 1, b) F(T, 2, c) F(T, 3, d) F(T, 4, e) F(T, 5, f) F(T, 6, g) F(T, 7, h) F(T, 8, i) F(T, 9, j) \
    F(T, 10, k) F(T, 11, l) F(T, 12, m) F(T, 13, n) F(T, 14, o) F(T, 15, p) F(T, 16, q) F(T, 17, r) F(T, 18, s) \
    F(T, 19, t) F(T, 20, u) F(T, 21, v) F(T, 22, w) F(T, 23, x) F(T, 24, y) F(T, 25, z) F(T, 26, aa) F(T, 27, ab) \
    F(T, 28, ac) F(T, 29, ad) F(T, 30, ae) F(T, 31, af) TECS_IF_PADDING_(excess, , TECS_AT_MOST_32_ITEMS)
#define TECS_IF_PADDING_(item, yes, no) TECS_CALL_THIRD_(TECS_PROBE_ item, yes, no, ~)
#define TECS_PROBE_(...) TECS_JOIN_(TECS_PROBE_, TECS_LENGTH_(__VA_ARGS__))
#define TECS_PROBE_1 ~, ~
#define TECS_CALL_THIRD_(...) TECS_THIRD_(__VA_ARGS__)
#define TECS_THIRD_(a, b, c, ...) c

#define TECS_ADDRESSES_(...) TECS_MAP_(TECS_ADDRESS_, ~, __VA_ARGS__)
#define TECS_ADDRESS_(T, k, item) TECS_IF_PADDING_(item, TECS_NOTHING_, TECS_ADDRESS_OF_)(item)
#define TECS_ADDRESS_OF_(T) &T##_type,
#define TECS_NOTHING_(...)

// A row says what one form of item adds to each part of the declaration:
//   member of the struct, member of the literal, spare member of the literal, default, field, flag, required types
#define TECS_ROW_1(T, k, _) \
    (), (), (char tecs_##k;), (), (), (), ()
#define TECS_ROW_2(T, k, type, name) \
    (type name TECS_INITIAL_();), (type name;), (char tecs_##k;), (), (TECS_FIELD_(T, type, name, 0, false)), (), ()
#define TECS_ROW_3(T, k, type, name, value) \
    (type name TECS_INITIAL_(value);), (union { type name; type tecs_##k; };), (), (.tecs_##k = value,), \
    (TECS_FIELD_(T, type, name, 0, false)), (), ()
#define TECS_ROW_4(T, k, type, name, length, _) \
    (type name[length] TECS_INITIAL_();), (type name[length];), (char tecs_##k;), (), \
    (TECS_FIELD_(T, type, name, length, false)), (), ()
#define TECS_ROW_5(T, k, type, name, ...) \
    (type name TECS_INITIAL_();), (type name;), (char tecs_##k;), (), (TECS_FIELD_(T, type, name, 0, true)), (), ()
#define TECS_ROW_6(T, k, flag, ...) \
    (), (), (char tecs_##k;), (), (), (| flag), ()
#define TECS_ROW_7(T, k, addresses, ...) \
    (), (), (char tecs_##k;), (), (), (), addresses
#define TECS_ROW_(T, k, item) TECS_CALL_ROW_(TECS_JOIN_(TECS_ROW_, TECS_LENGTH_ item), T, k, TECS_OPEN_ item)
#define TECS_CALL_ROW_(row, ...) row(__VA_ARGS__)

#define TECS_MEMBER_(T, k, item) TECS_CALL_(TECS_CELL_1, TECS_ROW_(T, k, item))
#define TECS_ALIASED_(T, k, item) TECS_CALL_(TECS_CELL_2, TECS_ROW_(T, k, item))
#define TECS_SPARE_(T, k, item) TECS_CALL_(TECS_CELL_3, TECS_ROW_(T, k, item))
#define TECS_DEFAULT_(T, k, item) TECS_CALL_(TECS_CELL_4, TECS_ROW_(T, k, item))
#define TECS_DESCRIBED_(T, k, item) TECS_CALL_(TECS_CELL_5, TECS_ROW_(T, k, item))
#define TECS_FLAGGED_(T, k, item) TECS_CALL_(TECS_CELL_6, TECS_ROW_(T, k, item))
#define TECS_REQUIRED_(T, k, item) TECS_CALL_(TECS_CELL_7, TECS_ROW_(T, k, item))
#define TECS_CELL_1(a, b, c, d, e, f, g) TECS_OPEN_ a
#define TECS_CELL_2(a, b, c, d, e, f, g) TECS_OPEN_ b
#define TECS_CELL_3(a, b, c, d, e, f, g) TECS_OPEN_ c
#define TECS_CELL_4(a, b, c, d, e, f, g) TECS_OPEN_ d
#define TECS_CELL_5(a, b, c, d, e, f, g) TECS_OPEN_ e
#define TECS_CELL_6(a, b, c, d, e, f, g) TECS_OPEN_ f
#define TECS_CELL_7(a, b, c, d, e, f, g) TECS_OPEN_ g

#define TECS_FIELD_(T, type, name, length, unsaved) \
    {#name, #type, TECS_KIND_(type), offsetof(T, name), sizeof(type), length, unsaved, NULL},

#define TECS_DECLARE_(T, flags, ...) \
    typedef struct T { TECS_MAP_(TECS_MEMBER_, T, __VA_ARGS__) } T; \
    TECS_DEFAULTS_(T, __VA_ARGS__) \
    TECS_DESCRIBE_(T, sizeof(T), flags, __VA_ARGS__)
#define TECS_DECLARE_EMPTY_(T, ...) \
    typedef struct T { char tecs_none; } T; \
    TECS_DEFAULTS_(T, (char, tecs_none)) \
    TECS_DESCRIBE_(T, 0, 0, __VA_ARGS__)
#define TECS_DECLARE_RELATIONSHIP_(T, ...) TECS_DECLARE_(T, TECS_TYPE_RELATIONSHIP, (tecs_entity, target), __VA_ARGS__)

#define TECS_SIZE_(T) T##_size_
#define TECS_IS_SPARSE_(T) (((unsigned)T##_flags_ & TECS_TYPE_SPARSE) != 0)

// Every declaration announces itself before main, so that a snapshot can name a type that was never used. The priority
// puts it after the types that it refers to.
#define TECS_DESCRIBE_(T, size, flags, ...) \
    enum { T##_size_ = size, T##_flags_ = flags TECS_MAP_(TECS_FLAGGED_, T, __VA_ARGS__) }; \
    static const tecs_field T##_fields[] = { \
        TECS_MAP_(TECS_DESCRIBED_, T, __VA_ARGS__) {NULL, NULL, TECS_FIELD_OPAQUE, 0, 0, 0, false, NULL}}; \
    static tecs_type T##_type = {0, #T, size, __alignof__(T), T##_flags_, \
        T##_fields, &T##_defaults, {{TECS_MAP_(TECS_REQUIRED_, T, __VA_ARGS__) NULL}}, NULL, 1}; \
    __attribute__((constructor(1000 + __COUNTER__))) static void T##_announce(void) { tecs_type_announce_(&T##_type); } \
    struct T

#ifndef __cplusplus

#define TECS_KIND_(type) _Generic((type *)0, \
    bool *: TECS_FIELD_BOOL, float *: TECS_FIELD_FLOAT, double *: TECS_FIELD_FLOAT, char *: TECS_FIELD_INT, \
    signed char *: TECS_FIELD_INT, short *: TECS_FIELD_INT, int *: TECS_FIELD_INT, long *: TECS_FIELD_INT, \
    long long *: TECS_FIELD_INT, unsigned char *: TECS_FIELD_UINT, unsigned short *: TECS_FIELD_UINT, \
    unsigned *: TECS_FIELD_UINT, unsigned long *: TECS_FIELD_UINT, unsigned long long *: TECS_FIELD_UINT, \
    default: TECS_FIELD_OPAQUE)

// C has no default member values, and a macro cannot define a macro that would list them. So each type has a twin,
// T_literal, in which the field at position k, if it has a default, is also called tecs_k. TECS() initialises all 32
// of those names first and the caller's fields second. The later initialiser wins, even when it is zero.
#pragma GCC diagnostic ignored "-Woverride-init"
#define TECS_INITIAL_(...)
#define TECS_DEFAULTS_(T, ...) \
    typedef struct { TECS_MAP_(TECS_ALIASED_, T, __VA_ARGS__) struct { TECS_MAP_(TECS_SPARE_, T, __VA_ARGS__) }; \
                     char tecs_name_each_field[0], tecs_not_by_position[]; } T##_literal; \
    static const T##_literal T##_defaults = {TECS_MAP_(TECS_DEFAULT_, T, __VA_ARGS__) .tecs_name_each_field = {}};
#define TECS_PRESET_(T, k, item) .tecs_##k = T##_defaults.tecs_##k,
#define TECS_VALUE_(T, ...) \
    ((tecs_value){&T##_type, &(T##_literal){TECS_MAP_(TECS_PRESET_, T, (~)) .tecs_name_each_field = {}, __VA_ARGS__}, \
                  false, TECS_IS_SPARSE_(T), TECS_SIZE_(T)})
#define TECS_POINTER_(T, pointer, each) ((tecs_value){&T##_type, (const T *){pointer}, each, false, TECS_SIZE_(T)})

// A list of values as two arguments: its address and its length.
#define TECS_LIST_(...) (const tecs_value[]){__VA_ARGS__}, sizeof((tecs_value[]){__VA_ARGS__}) / sizeof(tecs_value)
#define TECS_OPTIONS_(type, ...) (&(const type){__VA_ARGS__})

#else

#include <initializer_list>
#include <type_traits>

template <class T> constexpr const T *tecs_address_(const T &temporary) { return &temporary; }
template <class T, bool = std::is_enum<T>::value> struct tecs_number_ { using type = T; };
template <class T> struct tecs_number_<T, true> { using type = typename std::underlying_type<T>::type; };

#define TECS_KIND_(T) \
    (std::is_same<T, bool>::value ? TECS_FIELD_BOOL \
     : std::is_same<T, float>::value || std::is_same<T, double>::value ? TECS_FIELD_FLOAT \
     : !std::is_integral<tecs_number_<T>::type>::value ? TECS_FIELD_OPAQUE \
     : std::is_signed<tecs_number_<T>::type>::value || std::is_same<T, char>::value ? TECS_FIELD_INT : TECS_FIELD_UINT)

#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#ifdef __clang__
#pragma clang diagnostic ignored "-Wreturn-type-c-linkage" // default member values do not change how a struct is passed
#endif
#define TECS_INITIAL_(...) = {__VA_ARGS__}
#define TECS_DEFAULTS_(T, ...) static const T T##_defaults{};
#define TECS_VALUE_(T, ...) (tecs_value{&T##_type, tecs_address_(T{__VA_ARGS__}), false, TECS_IS_SPARSE_(T), TECS_SIZE_(T)})
#define TECS_POINTER_(T, pointer, each) (tecs_value{&T##_type, static_cast<const T *>(pointer), each, false, TECS_SIZE_(T)})
#define TECS_LIST_(...) \
    std::initializer_list<tecs_value>{__VA_ARGS__}.begin(), sizeof(tecs_count_<tecs_value>({__VA_ARGS__}))
template <class T, size_t N> char (&tecs_count_(const T (&)[N]))[N];
#define TECS_OPTIONS_(type, ...) tecs_address_(type{__VA_ARGS__})

#endif

// NOLINTEND(bugprone-macro-parentheses)
// clang-format on
