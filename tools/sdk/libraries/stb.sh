# stb_image, which tells the size of an image.
package=libstb

build() {
    headers . stb_image.h
    cp stb_image.h stb_image.c
    compile -DSTB_IMAGE_IMPLEMENTATION -DSTBI_NO_STDIO stb_image.c
}
