# Zstandard's decoder, for the layers of maps.
package=libzstd

build() {
    headers . lib/zstd.h lib/zstd_errors.h
    compile -O2 -DZSTD_DISABLE_ASM -DDYNAMIC_BMI2=0 -DZSTD_NO_TRACE lib/{common,decompress}/*.c
}
