// Exits with 0 if two PNG files show the same, but for the rounding in which versions of a driver differ.
// usage: same_picture FILE FILE
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TOLERANCE = 2, // levels of 255
    STRAY_PIXELS_PER_MILLION = 20,
};

typedef struct picture {
    int width, height;
    unsigned char *rgb;
} picture;

static picture read_picture(const char *path)
{
    picture read = {0};
    read.rgb = stbi_load(path, &read.width, &read.height, NULL, 3);
    if (!read.rgb)
        printf("%s: %s\n", path, stbi_failure_reason());
    return read;
}

static long count_differences(picture a, picture b)
{
    long count = 0;
    for (long i = 0; i < 3L * a.width * a.height; i += 3)
        count += abs(a.rgb[i] - b.rgb[i]) > TOLERANCE || abs(a.rgb[i + 1] - b.rgb[i + 1]) > TOLERANCE ||
                 abs(a.rgb[i + 2] - b.rgb[i + 2]) > TOLERANCE;
    return count;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    picture a = read_picture(argv[1]), b = read_picture(argv[2]);
    long pixels = (long)a.width * a.height;
    long different = a.rgb && b.rgb && a.width == b.width && a.height == b.height ? count_differences(a, b) : -1;
    stbi_image_free(a.rgb);
    stbi_image_free(b.rgb);
    if (different >= 0 && different <= pixels * STRAY_PIXELS_PER_MILLION / 1000000)
        return 0;
    printf("%s is unlike %s in %ld of %ld pixels\n", argv[1], argv[2], different < 0 ? pixels : different, pixels);
    return 1;
}
