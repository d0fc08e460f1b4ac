# Inflates the layers of maps, and deflates screenshots.
package=libdeflate

build() {
    headers . libdeflate.h
    compile -O2 lib/*.c lib/x86/*.c
}
