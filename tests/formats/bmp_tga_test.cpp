// The forms in which programs save BMP and TGA files.

#include "support.hpp"

namespace formats_test {
namespace {

using namespace std::string_literals;
using Colors = std::vector<Color>;

constexpr Color pure_red{255, 0, 0};
constexpr Color pure_green{0, 255, 0};
constexpr Color pure_blue{0, 0, 255};

std::string numbers(std::size_t size, std::initializer_list<std::uint32_t> values) {
    std::string bytes;
    for (const std::uint32_t value : values) {
        for (std::size_t byte = 0; byte < size; ++byte) bytes += static_cast<char>(value >> (8 * byte));
    }
    return bytes;
}

class OldImage : public Files {
protected:
    Result<Bitmap> load(std::string bytes) {
        files["image"] = std::move(bytes);
        return load_bitmap("image", reader());
    }
    Colors pixels_of(std::string bytes) {
        const Bitmap bitmap = must(load(std::move(bytes)));
        return {bitmap.pixels().begin(), bitmap.pixels().end()};
    }

    /// One row of two pixels. `rest` follows the 40 bytes that all newer headers start with.
    static std::string bmp(std::uint32_t start, std::uint32_t bits, const std::string& rest, std::uint32_t coding = 0,
                           std::uint32_t header = 40, std::uint32_t entries = 0) {
        return "BM" + numbers(4, {0, 0, start, header, 2, 1}) + numbers(2, {1, bits}) +
               numbers(4, {coding, 0, 0, 0, entries, 0}) + rest;
    }
    /// One row of two pixels.
    static std::string tga(std::uint32_t type, std::uint32_t bits, std::uint32_t flags, const std::string& rest,
                           const std::string& map = "\0\0\0\0\0"s) {
        return numbers(1, {0, map[2] != 0 ? 1U : 0U, type}) + map + numbers(2, {0, 0, 2, 1}) +
               numbers(1, {bits, flags}) + rest;
    }

    const Colors red_and_blue{pure_red, pure_blue};
    const std::string row_of_24 = numbers(3, {0xFF0000, 0xFF});
    const std::string palette = numbers(4, {0xFF, 0xFF0000});
};

TEST_F(OldImage, ABmpsPixelsLieWhereItSaysOrElseAfterItsPalette) {
    EXPECT_EQ(pixels_of(bmp(56, 24, "??" + row_of_24)), red_and_blue);
    EXPECT_EQ(pixels_of(bmp(5054, 24, std::string(5000, '?') + row_of_24)), red_and_blue);
    for (const std::uint32_t start : {0U, 14U, 54U}) {
        EXPECT_EQ(pixels_of(bmp(start, 24, row_of_24)), red_and_blue) << start;
        EXPECT_EQ(pixels_of(bmp(start, 8, palette + "\1\0"s, 0, 40, 2)), red_and_blue) << start;
        EXPECT_EQ(pixels_of(bmp(start, 8, palette + std::string(1016, '?') + "\1\0"s)), red_and_blue) << start;
    }
    EXPECT_EQ(pixels_of(bmp(62, 8, palette + "\1\0"s)), red_and_blue) << "a palette that is shorter than it states";
    EXPECT_EQ(pixels_of(bmp(2062, 8, palette + std::string(2000, '?') + "\1\2"s, 0, 40, 2)), (Colors{pure_red, black}));
}

TEST_F(OldImage, ABmpHasAnyDepthMasksAndHeader) {
    EXPECT_EQ(pixels_of(bmp(62, 1, palette + "\x80")), red_and_blue);
    EXPECT_EQ(pixels_of(bmp(62, 2, palette + "\x40")), red_and_blue);
    EXPECT_EQ(pixels_of(bmp(62, 4, palette + "\x10")), red_and_blue);
    EXPECT_EQ(pixels_of(bmp(54, 16, numbers(2, {0x7C00, 0x8010}))), (Colors{pure_red, {0, 0, 132}}));
    EXPECT_EQ(pixels_of(bmp(0, 16, numbers(4, {0xF800, 0x7E0, 0x1F}) + numbers(2, {0x7E0, 0x1F}), 3)),
              (Colors{pure_green, pure_blue}));
    const std::string rgba = numbers(4, {0xFF000000, 0xFF0000, 0xFF00, 0xFF});
    const std::string faint = numbers(4, {0xFF000033, 0x0000FF00});
    const Rows with_masks{bmp(0, 32, rgba + faint, 6), bmp(70, 32, rgba + faint, 3, 56),
                          bmp(138, 32, rgba + std::string(68, '\0') + faint, 3, 124)};
    for (const std::string& file : with_masks) EXPECT_EQ(pixels_of(file), (Colors{{51, 0, 0, 51}, {}}));
    EXPECT_EQ(pixels_of(bmp(54, 32, numbers(4, {0xFF0000, 0xFF}))), red_and_blue);
    EXPECT_EQ(pixels_of(bmp(54, 32, numbers(4, {0xFFFF0000, 0xFF}))), (Colors{pure_red, {}}));
    EXPECT_EQ(pixels_of("BM" + numbers(4, {0, 0, 32, 12}) + numbers(2, {2, 1, 1, 1}) + row_of_24 + "\x40"),
              red_and_blue);
}

TEST_F(OldImage, ABadBmpIsNamed) {
    EXPECT_TRUE(is_error(load(bmp(54, 24, row_of_24, 4)).error(), Code::unsupported, {"image", "compression 4"}));
    EXPECT_TRUE(is_error(load(bmp(54, 7, row_of_24)).error(), Code::unsupported, {"7 bits"}));
    EXPECT_TRUE(is_error(load(bmp(55, 24, row_of_24)).error(), Code::bad_data, {"cut off"}));
}

TEST_F(OldImage, ATgaOf16BitsHasAlphaOnlyIfItSaysSo) {
    const std::string row = numbers(2, {0xFC00, 0x1F});
    const Colors red_alone{pure_red, {}};
    EXPECT_EQ(pixels_of(tga(2, 16, 1, row)), red_alone);
    EXPECT_EQ(pixels_of(tga(10, 16, 1, "\1" + row)), red_alone);
    EXPECT_EQ(pixels_of(tga(1, 8, 1, row + "\0\1"s, numbers(2, {0, 2}) + "\x10")), red_alone);
    EXPECT_EQ(pixels_of(tga(2, 16, 0, row)), red_and_blue);
    EXPECT_EQ(pixels_of(tga(2, 15, 0, row)), red_and_blue);
}

TEST_F(OldImage, ATgasExtensionAreaSaysWhatItsAlphaIs) {
    const auto extended = [](const std::string& file, char attributes) {
        return file + std::string(494, '\0') + attributes + numbers(4, {static_cast<std::uint32_t>(file.size()), 0}) +
               "TRUEVISION-XFILE.\0"s;
    };
    EXPECT_EQ(pixels_of(extended(tga(2, 16, 1, numbers(2, {0x7C00, 0x1F})), 2)), red_and_blue);
    const std::string faint = tga(2, 32, 8, numbers(4, {0x33330000, 0}));
    EXPECT_EQ(pixels_of(extended(faint, 3))[0], (Color{10, 0, 0, 51}));
    EXPECT_EQ(pixels_of(extended(faint, 4))[0], (Color{51, 0, 0, 51}));
}

TEST_F(OldImage, ATgaMayBeGreyOrHaveAPaletteThatStartsLateOrIsUnused) {
    EXPECT_EQ(pixels_of(tga(11, 8, 0, "\x81\x40")), Colors(2, {64, 64, 64}));
    EXPECT_EQ(pixels_of(tga(3, 16, 8, "\xFF\x33\x40\xFF")), (Colors{{51, 51, 51, 51}, {64, 64, 64}}));
    EXPECT_EQ(pixels_of(tga(1, 16, 0, row_of_24 + numbers(2, {300, 301}), numbers(2, {300, 2}) + "\x18")),
              red_and_blue);
    EXPECT_EQ(pixels_of(tga(2, 24, 0, "???" + row_of_24, numbers(2, {0, 1}) + "\x18")), red_and_blue);
}

}  // namespace
}  // namespace formats_test
