# Compression, without the functions for .gz files.
package=zlib

build() {
    headers . zlib.h zconf.h
    compile -O2 !(gz*).c
}
