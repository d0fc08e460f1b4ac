// The preprocessor machinery behind type.h. Nothing here is for direct use.
#pragma once

#include <stddef.h>
#include <tecs/windows_names.h>

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names

#define TECS_JOIN_(a, b) TECS_JOIN_NOW_(a, b)
#define TECS_JOIN_NOW_(a, b) a##b
#define TECS_OPEN_(...) __VA_ARGS__
#define TECS_FIRST_(first, ...) first
#define TECS_SECOND_(...) TECS_SECOND_NOW_(__VA_ARGS__)
#define TECS_SECOND_NOW_(first, second, ...) second

// ---- Lists ----

// Expands to F(T, position, item) for each of up to 32 items. The last item has position 1.
#define TECS_MAP_(F, T, ...) TECS_JOIN_(TECS_MAP_, TECS_COUNT_(__VA_ARGS__))(F, T, __VA_ARGS__, ~)
#define TECS_MAP_0(...)
#define TECS_MAP_1(F, T, a, ...) F(T, 1, a)
#define TECS_MAP_2(F, T, a, ...) F(T, 2, a) TECS_MAP_1(F, T, __VA_ARGS__)
#define TECS_MAP_3(F, T, a, ...) F(T, 3, a) TECS_MAP_2(F, T, __VA_ARGS__)
#define TECS_MAP_4(F, T, a, ...) F(T, 4, a) TECS_MAP_3(F, T, __VA_ARGS__)
#define TECS_MAP_5(F, T, a, ...) F(T, 5, a) TECS_MAP_4(F, T, __VA_ARGS__)
#define TECS_MAP_6(F, T, a, ...) F(T, 6, a) TECS_MAP_5(F, T, __VA_ARGS__)
#define TECS_MAP_7(F, T, a, ...) F(T, 7, a) TECS_MAP_6(F, T, __VA_ARGS__)
#define TECS_MAP_8(F, T, a, ...) F(T, 8, a) TECS_MAP_7(F, T, __VA_ARGS__)
#define TECS_MAP_9(F, T, a, ...) F(T, 9, a) TECS_MAP_8(F, T, __VA_ARGS__)
#define TECS_MAP_10(F, T, a, ...) F(T, 10, a) TECS_MAP_9(F, T, __VA_ARGS__)
#define TECS_MAP_11(F, T, a, ...) F(T, 11, a) TECS_MAP_10(F, T, __VA_ARGS__)
#define TECS_MAP_12(F, T, a, ...) F(T, 12, a) TECS_MAP_11(F, T, __VA_ARGS__)
#define TECS_MAP_13(F, T, a, ...) F(T, 13, a) TECS_MAP_12(F, T, __VA_ARGS__)
#define TECS_MAP_14(F, T, a, ...) F(T, 14, a) TECS_MAP_13(F, T, __VA_ARGS__)
#define TECS_MAP_15(F, T, a, ...) F(T, 15, a) TECS_MAP_14(F, T, __VA_ARGS__)
#define TECS_MAP_16(F, T, a, ...) F(T, 16, a) TECS_MAP_15(F, T, __VA_ARGS__)
#define TECS_MAP_17(F, T, a, ...) F(T, 17, a) TECS_MAP_16(F, T, __VA_ARGS__)
#define TECS_MAP_18(F, T, a, ...) F(T, 18, a) TECS_MAP_17(F, T, __VA_ARGS__)
#define TECS_MAP_19(F, T, a, ...) F(T, 19, a) TECS_MAP_18(F, T, __VA_ARGS__)
#define TECS_MAP_20(F, T, a, ...) F(T, 20, a) TECS_MAP_19(F, T, __VA_ARGS__)
#define TECS_MAP_21(F, T, a, ...) F(T, 21, a) TECS_MAP_20(F, T, __VA_ARGS__)
#define TECS_MAP_22(F, T, a, ...) F(T, 22, a) TECS_MAP_21(F, T, __VA_ARGS__)
#define TECS_MAP_23(F, T, a, ...) F(T, 23, a) TECS_MAP_22(F, T, __VA_ARGS__)
#define TECS_MAP_24(F, T, a, ...) F(T, 24, a) TECS_MAP_23(F, T, __VA_ARGS__)
#define TECS_MAP_25(F, T, a, ...) F(T, 25, a) TECS_MAP_24(F, T, __VA_ARGS__)
#define TECS_MAP_26(F, T, a, ...) F(T, 26, a) TECS_MAP_25(F, T, __VA_ARGS__)
#define TECS_MAP_27(F, T, a, ...) F(T, 27, a) TECS_MAP_26(F, T, __VA_ARGS__)
#define TECS_MAP_28(F, T, a, ...) F(T, 28, a) TECS_MAP_27(F, T, __VA_ARGS__)
#define TECS_MAP_29(F, T, a, ...) F(T, 29, a) TECS_MAP_28(F, T, __VA_ARGS__)
#define TECS_MAP_30(F, T, a, ...) F(T, 30, a) TECS_MAP_29(F, T, __VA_ARGS__)
#define TECS_MAP_31(F, T, a, ...) F(T, 31, a) TECS_MAP_30(F, T, __VA_ARGS__)
#define TECS_MAP_32(F, T, a, ...) F(T, 32, a) TECS_MAP_31(F, T, __VA_ARGS__)
#define TECS_MAP_EXCESS(F, T, ...) F(T, 1, TECS_AT_MOST_32_ITEMS)

// The length of a list, and 32 less that. Both give EXCESS for a longer list.
#define TECS_COUNT_(...) TECS_NUMBER_(TECS_THIRTY_THIRD_(__VA_ARGS__, () 32, () 31, () 30, () 29, () 28, () 27, \
    () 26, () 25, () 24, () 23, () 22, () 21, () 20, () 19, () 18, () 17, () 16, () 15, () 14, () 13, () 12, () 11, \
    () 10, () 9, () 8, () 7, () 6, () 5, () 4, () 3, () 2, () 1, ~))
#define TECS_ROOM_(...) TECS_NUMBER_(TECS_THIRTY_THIRD_(__VA_ARGS__, () 0, () 1, () 2, () 3, () 4, () 5, () 6, () 7, \
    () 8, () 9, () 10, () 11, () 12, () 13, () 14, () 15, () 16, () 17, () 18, () 19, () 20, () 21, () 22, () 23, \
    () 24, () 25, () 26, () 27, () 28, () 29, () 30, () 31, ~))
#define TECS_THIRTY_THIRD_(_1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, _15, _16, _17, _18, _19, \
    _20, _21, _22, _23, _24, _25, _26, _27, _28, _29, _30, _31, _32, picked, ...) picked
#define TECS_NUMBER_(picked) TECS_SECOND_(TECS_NUMBER_MARK_ picked, EXCESS, ~)
#define TECS_NUMBER_MARK_(...) ~, __VA_OPT__(EXCESS,)

#define TECS_ADDRESSES_(...) TECS_MAP_(TECS_ADDRESS_, ~, __VA_ARGS__)
#define TECS_ADDRESS_(_, position, T) &T##_type,

// ---- The items of a declaration ----

// An item is a tuple. A plain field's length tells its form, and any other item starts with its form in parentheses.
#define TECS_ARRAY_(type, name, length) ((TECS_ARRAY_ROW_), type, name, length)
#define TECS_UNSAVED_(type, name) ((TECS_UNSAVED_ROW_), type, name)
#define TECS_FLAG_(flag) ((TECS_FLAG_ROW_), flag)
#define TECS_REQUIRES_(...) ((TECS_REQUIRES_ROW_), TECS_ADDRESSES_(__VA_ARGS__))
#define TECS_FORMERLY_(first, ...) \
    ((TECS_FORMERLY_ROW_), TECS_FIRST_(__VA_OPT__(#first,) NULL, ~), TECS_FIRST_(__VA_OPT__(#__VA_ARGS__,) #first, ~))

#define TECS_FORM_(item) TECS_SECOND_(TECS_TUPLE_FORM_ item, TECS_LOOSE_ROW_, ~)
#define TECS_TUPLE_FORM_(first, ...) ~, TECS_SECOND_(TECS_NAMED_FORM_ first, TECS_PLAIN_FORM_(__VA_ARGS__), ~),
#define TECS_NAMED_FORM_(form) ~, form
#define TECS_PLAIN_FORM_(...) TECS_FIRST_(__VA_OPT__(TECS_FIELD_FORM_(__VA_ARGS__),) TECS_LOOSE_ROW_, ~)
#define TECS_FIELD_FORM_(name, ...) TECS_FIRST_(__VA_OPT__(TECS_DEFAULT_ROW_,) TECS_FIELD_ROW_, ~)

// A row says what one form of item adds to each part of the declaration, and PART picks one of these:
//   checks, member of the struct, member of the literal, spare name, default, field, flag, required types
// Only a former name has a ninth.
#define TECS_FIELD_ROW_(PART, T, k, item) TECS_APPLY_(TECS_FIELD_PARTS_, PART, T, k, false, TECS_OPEN_ item)
#define TECS_UNSAVED_ROW_(PART, T, k, item) TECS_APPLY_(TECS_FIELD_PARTS_, PART, T, k, true, TECS_REST_ item)
#define TECS_FIELD_PARTS_(PART, T, k, unsaved, type, name, ...) PART( \
    (TECS_CHECK_NAME_(T, type, name)), (type name TECS_INITIAL_({});), (type name;), (TECS_VACANCY_(~, ~, k)), (), \
    (TECS_FIELD_(T, type, name, 0, unsaved)), (), ())
#define TECS_DEFAULT_ROW_(PART, T, k, item) TECS_APPLY_(TECS_DEFAULT_PARTS_, PART, T, k, TECS_OPEN_ item)
#define TECS_DEFAULT_PARTS_(PART, T, k, type, name, ...) PART( \
    (TECS_CHECK_NAME_(T, type, name) TECS_CHECK_DEFAULT_(T, type, name, __VA_ARGS__)), \
    (type name TECS_INITIAL_(__VA_ARGS__);), (union { type name; type tecs_##k; };), (), \
    (.tecs_##k = __VA_ARGS__,), (TECS_FIELD_(T, type, name, 0, false)), (), ())
#define TECS_ARRAY_ROW_(PART, T, k, item) TECS_APPLY_(TECS_ARRAY_PARTS_, PART, T, k, TECS_REST_ item)
#define TECS_ARRAY_PARTS_(PART, T, k, type, name, length) PART( \
    (TECS_CHECK_NAME_(T, type, name)), (type name[length] TECS_INITIAL_({});), (type name[length];), \
    (TECS_VACANCY_(~, ~, k)), (), (TECS_FIELD_(T, type, name, length, false)), (), ())
#define TECS_FLAG_ROW_(PART, T, k, item) PART((), (), (), (TECS_VACANCY_(~, ~, k)), (), (), (| TECS_REST_ item), ())
#define TECS_REQUIRES_ROW_(PART, T, k, item) PART((), (), (), (TECS_VACANCY_(~, ~, k)), (), (), (), (TECS_REST_ item))
#define TECS_FORMERLY_ROW_(PART, T, k, item) TECS_APPLY_(TECS_FORMERLY_PARTS_, PART, k, TECS_REST_ item)
#define TECS_FORMERLY_PARTS_(PART, k, field, name) \
    PART((), (), (), (TECS_VACANCY_(~, ~, k)), (), (), (), (), {field, name},)
#define TECS_LOOSE_ROW_(PART, T, k, item) PART( \
    (TECS_REFUSE_ITEM_(T, item)), (), (), (TECS_VACANCY_(~, ~, k)), (), (), (), ())
#define TECS_APPLY_(macro, ...) macro(__VA_ARGS__)
#define TECS_REST_(first, ...) __VA_ARGS__

#define TECS_CHECKED_(T, k, item) TECS_FORM_(item)(TECS_PART_1, T, k, item)
#define TECS_MEMBER_(T, k, item) TECS_FORM_(item)(TECS_PART_2, T, k, item)
#define TECS_ALIASED_(T, k, item) TECS_FORM_(item)(TECS_PART_3, T, k, item)
#define TECS_SPARE_(T, k, item) TECS_FORM_(item)(TECS_PART_4, T, k, item)
#define TECS_DEFAULT_(T, k, item) TECS_FORM_(item)(TECS_PART_5, T, k, item)
#define TECS_DESCRIBED_(T, k, item) TECS_FORM_(item)(TECS_PART_6, T, k, item)
#define TECS_FLAGGED_(T, k, item) TECS_FORM_(item)(TECS_PART_7, T, k, item)
#define TECS_REQUIRED_(T, k, item) TECS_FORM_(item)(TECS_PART_8, T, k, item)
#define TECS_RENAMED_(T, k, item) TECS_FORM_(item)(TECS_PART_9, T, k, item)
#define TECS_PART_1(a, b, c, d, e, f, g, h, ...) TECS_OPEN_ a
#define TECS_PART_2(a, b, c, d, e, f, g, h, ...) TECS_OPEN_ b
#define TECS_PART_3(a, b, c, d, e, f, g, h, ...) TECS_OPEN_ c
#define TECS_PART_4(a, b, c, d, e, f, g, h, ...) TECS_OPEN_ d
#define TECS_PART_5(a, b, c, d, e, f, g, h, ...) TECS_OPEN_ e
#define TECS_PART_6(a, b, c, d, e, f, g, h, ...) TECS_OPEN_ f
#define TECS_PART_7(a, b, c, d, e, f, g, h, ...) TECS_OPEN_ g
#define TECS_PART_8(a, b, c, d, e, f, g, h, ...) TECS_OPEN_ h
#define TECS_PART_9(a, b, c, d, e, f, g, h, ...) __VA_ARGS__

#define TECS_FIELD_(T, type, name, length, unsaved) \
    {#name, TECS_PLAIN_NAME_(#type), TECS_KIND_(type), offsetof(T, name), sizeof(type), length, unsaved, NULL},

// ---- Mistakes that the compiler would let pass, or would not name ----

// The `tecs` command shows a message with this prefix alone, without the errors that follow from it.
#define TECS_CHECK_(condition, message) TECS_STATIC_ASSERT_(condition, "tecs: " message);
#define TECS_CHECK_NAME_(T, type, name) TECS_CHECK_(!TECS_HOLDS_(#name, '['), \
    "write an array as TECS_ARRAY(type, name, length): " #T " has (" #type ", " #name ")")
#define TECS_CHECK_DEFAULT_(T, type, name, value, ...) __VA_OPT__(TECS_CHECK_(TECS_HOLDS_(#value, '{'), \
    "write one (type, name, default) for each field, and a struct's default as {1, 2}: " \
    #T " has (" #type ", " #name ", " #value ", ...)"))
#define TECS_REFUSE_ITEM_(T, ...) TECS_CHECK_(sizeof #__VA_ARGS__ == 1, \
    "write each field as (type, name) or (type, name, default): " #T " has " #__VA_ARGS__)

// Clang takes strchr for a constant only in this form.
#define TECS_HOLDS_(text, c) (__builtin_constant_p(0) ? __builtin_strchr(text, c) != 0 : 0)

// ---- Declarations ----

#define TECS_DECLARE_(T, flags, ...) \
    TECS_MAP_(TECS_CHECKED_, T, __VA_ARGS__) \
    TECS_CHECK_(sizeof #__VA_ARGS__ > 1, "write TECS_TAG(" #T ") for a type without fields") \
    typedef struct T { TECS_MAP_(TECS_MEMBER_, T, __VA_ARGS__) } T; \
    TECS_LITERAL_(T, __VA_ARGS__) \
    TECS_DESCRIBE_(T, sizeof(T), flags, __VA_ARGS__)
#define TECS_DECLARE_EMPTY_(T, ...) \
    TECS_MAP_(TECS_CHECKED_, T, __VA_ARGS__) \
    typedef struct T { char tecs_none; TECS_MAP_(TECS_MEMBER_, T, __VA_ARGS__) } T; \
    TECS_CHECK_(sizeof(T) == 1, "write TECS_COMPONENT(" #T ", ...) for a type with fields, since a tag has none") \
    TECS_LITERAL_(T, (char, tecs_none)) \
    TECS_DESCRIBE_(T, 0, 0, __VA_ARGS__)
#define TECS_DECLARE_RELATIONSHIP_(T, ...) TECS_DECLARE_(T, TECS_TYPE_RELATIONSHIP, (tecs_entity, target), __VA_ARGS__)
// For a struct from a header that does not depend on the ECS. List all of its fields.
#define TECS_DESCRIBE_STRUCT_(T, ...) TECS_LITERAL_(T, __VA_ARGS__) TECS_DESCRIBE_(T, sizeof(T), 0, __VA_ARGS__)

#define TECS_TYPE_(T) (&T##_type)
#define TECS_SIZE_(T) T##_size_
#define TECS_IS_SPARSE_(T) (((unsigned)T##_flags_ & TECS_TYPE_SPARSE) != 0)

#define TECS_DESCRIBE_(T, size, flags, ...) \
    enum { T##_size_ = size, T##_flags_ = flags TECS_MAP_(TECS_FLAGGED_, T, __VA_ARGS__) }; \
    TECS_DESCRIPTION_(T, __VA_ARGS__) \
    struct T##_semicolon_

// Each file of a game has its own description of a type. The engine exports one of each of its types, which its own
// files import. So do a game's under `tecs dev`, which saves most of the time that a small file takes to compile.
#ifndef TECS_DESCRIPTION_
#define TECS_DESCRIPTION_ TECS_PRIVATE_
#endif
#define TECS_PRIVATE_(T, ...) TECS_DEFINE_(static, T, __VA_ARGS__)
#define TECS_EXPORTED_(T, ...) TECS_IMPORTED_(T, ~) TECS_DEFINE_(, T, __VA_ARGS__)
#define TECS_IMPORTED_(T, ...) \
    enum { T##_order_ = __COUNTER__ }; /* so that the types after it get later priorities than it has */ \
    extern const T##_literal T##_defaults __asm__("tecs_defaults_of_" #T); \
    extern tecs_type T##_type __asm__("tecs_type_of_" #T);

// Every declaration announces itself before main, so that a snapshot can name a type that was never used. The priority
// puts it after the types that it refers to.
#define TECS_DEFINE_(storage, T, ...) \
    storage const T##_literal T##_defaults = TECS_DEFAULTS_(T, __VA_ARGS__); \
    static const tecs_field T##_fields[] = { \
        TECS_MAP_(TECS_DESCRIBED_, T, __VA_ARGS__) {NULL, NULL, TECS_FIELD_OPAQUE, 0, 0, 0, false, NULL}}; \
    static const tecs_former_name T##_former_names[] = {TECS_MAP_(TECS_RENAMED_, T, __VA_ARGS__) {NULL, NULL}}; \
    storage tecs_type T##_type = {0, TECS_PLAIN_NAME_(#T), T##_size_, __alignof__(T), T##_flags_, \
        T##_fields, &T##_defaults, {{TECS_MAP_(TECS_REQUIRED_, T, __VA_ARGS__)}}, NULL, T##_former_names, 1}; \
    __attribute__((constructor(1000 + __COUNTER__))) static void T##_announce(void) { tecs_type_announce_(&T##_type); }

// ---- What differs between C and C++ ----

#ifndef __cplusplus

#define TECS_STATIC_ASSERT_ _Static_assert
#define TECS_KIND_(type) _Generic((type *)0, \
    bool *: TECS_FIELD_BOOL, float *: TECS_FIELD_FLOAT, double *: TECS_FIELD_FLOAT, char *: TECS_FIELD_INT, \
    signed char *: TECS_FIELD_INT, short *: TECS_FIELD_INT, int *: TECS_FIELD_INT, long *: TECS_FIELD_INT, \
    long long *: TECS_FIELD_INT, unsigned char *: TECS_FIELD_UINT, unsigned short *: TECS_FIELD_UINT, \
    unsigned *: TECS_FIELD_UINT, unsigned long *: TECS_FIELD_UINT, unsigned long long *: TECS_FIELD_UINT, \
    default: TECS_FIELD_OPAQUE)

// C has no default member values, and a macro cannot define a macro that would list them. So each type has a twin,
// T_literal, in which the field at position k, if it has a default, is also called tecs_k. The rest of those 32 names
// take no room. TECS() initialises all of them first and the caller's fields second. The later initialiser wins, even
// when it is zero.
#pragma GCC diagnostic ignored "-Woverride-init"
typedef struct {} tecs_vacancy_;
#define TECS_INITIAL_(...)
#define TECS_LITERAL_(T, ...) \
    typedef struct { \
        TECS_MAP_(TECS_ALIASED_, T, __VA_ARGS__) TECS_MAP_(TECS_SPARE_, T, __VA_ARGS__) TECS_VACANCIES_(__VA_ARGS__) \
        char tecs_name_each_field[0], tecs_not_by_position[]; \
    } T##_literal;
#define TECS_VACANCY_(_, position, k) tecs_vacancy_ tecs_##k;
#define TECS_VACANCIES_(...) TECS_JOIN_(TECS_MAP_, TECS_ROOM_(__VA_ARGS__))(TECS_VACANCY_, ~, 32, 31, 30, 29, 28, \
    27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, ~)
#define TECS_DEFAULTS_(T, ...) {TECS_MAP_(TECS_DEFAULT_, T, __VA_ARGS__) .tecs_name_each_field = {}}
#define TECS_PRESETS_(d) .tecs_1 = d.tecs_1, .tecs_2 = d.tecs_2, .tecs_3 = d.tecs_3, .tecs_4 = d.tecs_4, \
    .tecs_5 = d.tecs_5, .tecs_6 = d.tecs_6, .tecs_7 = d.tecs_7, .tecs_8 = d.tecs_8, .tecs_9 = d.tecs_9, \
    .tecs_10 = d.tecs_10, .tecs_11 = d.tecs_11, .tecs_12 = d.tecs_12, .tecs_13 = d.tecs_13, .tecs_14 = d.tecs_14, \
    .tecs_15 = d.tecs_15, .tecs_16 = d.tecs_16, .tecs_17 = d.tecs_17, .tecs_18 = d.tecs_18, .tecs_19 = d.tecs_19, \
    .tecs_20 = d.tecs_20, .tecs_21 = d.tecs_21, .tecs_22 = d.tecs_22, .tecs_23 = d.tecs_23, .tecs_24 = d.tecs_24, \
    .tecs_25 = d.tecs_25, .tecs_26 = d.tecs_26, .tecs_27 = d.tecs_27, .tecs_28 = d.tecs_28, .tecs_29 = d.tecs_29, \
    .tecs_30 = d.tecs_30, .tecs_31 = d.tecs_31, .tecs_32 = d.tecs_32,
#define TECS_VALUE_(T, ...) \
    ((tecs_value){&T##_type, &(T##_literal){TECS_PRESETS_(T##_defaults) .tecs_name_each_field = {}, __VA_ARGS__}, \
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
#define TECS_STATIC_ASSERT_ static_assert
#define TECS_INITIAL_(...) = __VA_ARGS__
#define TECS_LITERAL_(T, ...) typedef T T##_literal;
#define TECS_DEFAULTS_(T, ...) {}
#define TECS_VALUE_(T, ...) (tecs_value{&T##_type, tecs_address_(T{__VA_ARGS__}), false, TECS_IS_SPARSE_(T), TECS_SIZE_(T)})
#define TECS_POINTER_(T, pointer, each) (tecs_value{&T##_type, static_cast<const T *>(pointer), each, false, TECS_SIZE_(T)})
#define TECS_LIST_(...) \
    std::initializer_list<tecs_value>{__VA_ARGS__}.begin(), sizeof(tecs_count_<tecs_value>({__VA_ARGS__}))
template <class T, size_t N> char (&tecs_count_(const T (&)[N]))[N];
#define TECS_OPTIONS_(type, ...) tecs_address_(type{__VA_ARGS__})

#endif

// NOLINTEND(bugprone-macro-parentheses)
// clang-format on
