// Indexed art keeps its entries through every loader.

#include <tierline/formats/map_scene.hpp>

#include "formats/support.hpp"

namespace formats_test {
namespace {

class IndexedArt : public Files {
protected:
    /// The entry of each pixel as a digit, or '-' for none.
    static std::string entries_of(const Frame& frame) {
        const Texture& texture = frame.image.texture();
        std::string digits;
        for (int y = frame.source.y; y < frame.source.y + frame.source.height && !texture.entries.empty(); ++y) {
            for (int x = frame.source.x; x < frame.source.x + frame.source.width; ++x) {
                const std::uint16_t entry = texture.entries.begin()[y * texture.size.width + x];
                digits += entry == Texture::no_entry ? '-' : static_cast<char>('0' + entry);
            }
        }
        return digits;
    }
    std::string entries_at(const std::string& path, const SheetOptions& options = {}) {
        return entries_of(must(sheet_at(path, options)).frames[0].frame);
    }
};

TEST_F(IndexedArt, KeepsEntriesThatShareAColourApart) {
    for (const std::string path : {"images/twins.png", "images/twins.bmp", "images/twins.gif", "images/twins.tga"}) {
        if (!can_read(path)) continue;
        EXPECT_EQ(entries_at(path), "012") << path;
        EXPECT_EQ(entries_at(path, {.transparent = {.index = 1}}), "0-2") << path;
        EXPECT_EQ(entries_at(path, {.team_palette = {2, 1}}), "01-") << path;
        const Sheet grid = must(load_grid_sheet(assets, path, {{1, 1}}, {.read = reader()}));
        EXPECT_EQ(entries_of(grid.frames[2].frame), "2") << path;
        EXPECT_EQ(rows_of(must(sheet_at(path)).frames[0].frame), rows_of(must(load_bitmap(path, reader())))) << path;
    }
    EXPECT_EQ(entries_at("images/tiles.png"), "");
}

TEST_F(IndexedArt, OfAsepriteKeepsThemAsASheetAndAsAnImage) {
    const std::string path = "aseprite/indexed.aseprite";
    const std::string entries = entries_at(path);
    EXPECT_EQ(entries, "0123");
    EXPECT_EQ(entries_of(must(load_loose_sheet(assets, std::vector{path}, {.read = reader()})).frames[0].frame),
              entries);
    EXPECT_EQ(entries_at("aseprite/knight.aseprite"), "");
}

TEST_F(IndexedArt, InAMapTakesAPalette) {
    const Map map = must(map_of(R"(<map orientation="orthogonal" width="3" height="1" tilewidth="1" tileheight="1">
        <tileset firstgid="1" name="twins" tilewidth="1" tileheight="1"><image source="../images/twins.png"/></tileset>
        <layer name="ground" width="3" height="1"><data encoding="csv">3,2,1</data></layer></map>)"));
    Scene scene{assets};
    scene.add_layer("ground");
    const auto placed = must(add_map(scene, map));
    scene.set_material(placed.group, *Material::make({.palette = {1, {color_of('K'), color_of('L')}}}));
    EXPECT_EQ(rows_of(drawn(scene, {0, 0, 3, 1})), Rows{"LKA"});
}

TEST_F(IndexedArt, GivesItsPalette) {
    const Palette palette = must(load_palette("images/twins.png", 1, 2, reader()));
    EXPECT_EQ(palette.first, 1);
    EXPECT_EQ(palette.colors, std::vector(2, Color::rgb(0xC80000)));
    EXPECT_EQ(must(load_palette("aseprite/indexed.aseprite", 2, 1, reader())).colors, std::vector{color_of('C')});
    EXPECT_TRUE(
        is_error(load_palette("images/tiles.png", 0, 1, reader()).error(), Code::invalid, {"tiles.png", "no palette"}));
    EXPECT_TRUE(is_error(load_palette("images/twins.png", 2, 200, reader()).error(), Code::invalid, {"201"}));
    EXPECT_EQ(load_palette("images/twins.png", 255, 2, reader()).error().code, Code::invalid);
}

}  // namespace
}  // namespace formats_test
