# Orders text that runs in both directions.
package=fribidi
cflags="-I\${includedir}/fribidi -DFRIBIDI_LIB_STATIC"

build() {
    sed -E 's/@SIZEOF_INT@/4/; s/^@.*@$//; s/@[A-Z_]*@/0/' lib/fribidi-config.h.in >lib/fribidi-config.h
    headers fribidi lib/fribidi*.h
    compile -Ilib -DFRIBIDI_LIB_STATIC -DHAVE_{STDLIB_H,STRING_H,STRINGIZE} -DSTDC_HEADERS \
        lib/fribidi{,-bidi,-bidi-types,-brackets,-mirroring,-run}.c
}
