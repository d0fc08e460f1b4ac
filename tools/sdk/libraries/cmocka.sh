# For the tests only.
package=cmocka

build() {
    headers . include/cmocka.h
    compile -Iinclude -DHAVE_{INTTYPES_H,SIGNAL_H,STRINGS_H,STRUCT_TIMESPEC} -D_UINTPTR_T -includestdint.h src/cmocka.c
}
