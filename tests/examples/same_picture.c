// Exits with 0 if two PNG files show the same, but for the rounding in which versions of a driver differ.
// usage: same_picture FILE FILE [TOLERANCE STRAY_PIXELS_PER_MILLION]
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

static long count_differences(picture a, picture b, long tolerance)
{
    long count = 0;
    for (long i = 0; i < 3L * a.width * a.height; i += 3)
        count += abs(a.rgb[i] - b.rgb[i]) > tolerance || abs(a.rgb[i + 1] - b.rgb[i + 1]) > tolerance ||
                 abs(a.rgb[i + 2] - b.rgb[i + 2]) > tolerance;
    return count;
}

int main(int argc, char **argv)
{
    if (argc != 3 && argc != 5)
        return 2;
    long tolerance = argc == 5 ? strtol(argv[3], NULL, 10) : TOLERANCE;
    long strays = argc == 5 ? strtol(argv[4], NULL, 10) : STRAY_PIXELS_PER_MILLION;
    picture a = read_picture(argv[1]), b = read_picture(argv[2]);
    long pixels = (long)a.width * a.height;
    long different =
        a.rgb && b.rgb && a.width == b.width && a.height == b.height ? count_differences(a, b, tolerance) : -1;
    stbi_image_free(a.rgb);
    stbi_image_free(b.rgb);
    if (different >= 0 && different <= pixels * strays / 1000000)
        return 0;
    printf("%s is unlike %s in %ld of %ld pixels\n", argv[1], argv[2], different < 0 ? pixels : different, pixels);
    return 1;
}
