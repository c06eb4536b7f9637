#include "support.hpp"

namespace formats_test {
namespace {

class BadMap : public Files {
protected:
    Error error_of(std::string text) { return map_of(std::move(text)).error(); }

    static std::string packed_layer(const std::string& compression, const std::string& data,
                                    const std::string& size = {}) {
        return "<layer " + size + "><data encoding='base64' compression='" + compression + "'>" + data +
               "</data></layer>";
    }
};

TEST_F(BadMap, ALostTilesetIsAnErrorOnlyWhereItIsDrawn) {
    for (const std::string lost :
         {"<tileset firstgid='9' source='gone'/>",
          "<tileset firstgid='9' tilewidth='2' tileheight='2'><image source='gone'/></tileset>",
          "<tileset firstgid='8'><tile id='1'><image source='gone'/></tile></tileset>"}) {
        const Map map = must(map_of(tmx(lost + csv_layer("1,0,0,0"))));
        ASSERT_EQ(map.warnings.size(), 1U);
        EXPECT_NE(map.warnings[0].find("tiled/gone"), std::string::npos);
        for (const std::string& user :
             {csv_layer("1,0,0,9"), std::string{"<objectgroup><object gid='9'/></objectgroup>"}})
            EXPECT_TRUE(is_error(error_of(tmx(lost + user)), Code::not_found, {"tiled/map:3:", "tiled/gone"}));
    }
}

TEST_F(BadMap, AMissingFileIsNamedWithThePlaceThatWantsIt) {
    EXPECT_TRUE(is_error(map_at("none.tmx").error(), Code::not_found, {"none.tmx: "}));
    EXPECT_TRUE(is_error(error_of(tmx("  <tileset firstgid='9' source='../gone.tsx'/>")), Code::not_found,
                         {"tiled/map:3:3: gone.tsx: "}));
    EXPECT_TRUE(is_error(error_of(tmx("<objectgroup><object template='gone.tx'/></objectgroup>")), Code::not_found,
                         {"tiled/map:3:14: tiled/gone.tx"}));
    files["tiled/letters.tsj"] = replaced(bytes_of("tiled/letters.tsj"), "tiles.png", "gone.png");
    EXPECT_TRUE(is_error(map_at("tiled/town.tmj").error(), Code::not_found,
                         {"tiled/town.tmj", "tiled/letters.tsj:2:2: images/gone.png"}));
    EXPECT_EQ(assets.image_count(), 0U);
}

TEST_F(BadMap, AFileCutOffAnywhereIsAnError) {
    for (const std::string name : {"tiled/town.tmx", "tiled/town.tmj", "ldtk/worlds.ldtk"}) {
        const std::string whole = bytes_of(name);
        for (std::size_t size = 1; size + 1 < whole.size(); size += 7) {
            EXPECT_TRUE(is_error(error_of(whole.substr(0, size)), Code::bad_data, {"tiled/map:", "cut off"}))
                << name << size;
        }
    }
    EXPECT_TRUE(is_error(error_of(" \n"), Code::bad_data, {"empty"}));
}

TEST_F(BadMap, BadSyntaxHasALine) {
    EXPECT_TRUE(is_error(error_of(tmx("<layer></group>")), Code::bad_data, {"tiled/map:3:", "bad XML"}));
    EXPECT_TRUE(is_error(error_of("{\n\"layers\": [1,]}"), Code::bad_data, {"tiled/map:2:14: bad JSON"}));
    EXPECT_TRUE(is_error(error_of("Dear reader,"), Code::bad_data, {"not a map", "neither XML nor JSON"}));
}

TEST_F(BadMap, OtherKindsOfFileAreNamed) {
    EXPECT_TRUE(is_error(map_at("images/tiles.png").error(), Code::wrong_type, {"this is not a map, but an image"}));
    EXPECT_TRUE(is_error(map_at("tiled/letters.tsx").error(), Code::unsupported, {"is a tileset"}));
    EXPECT_TRUE(is_error(map_at("sheets/aseprite.json").error(), Code::wrong_type, {"sprite sheet"}));
    EXPECT_TRUE(is_error(map_at("ldtk/worlds/Gate.ldtkl").error(), Code::unsupported, {".ldtk file"}));
    EXPECT_TRUE(is_error(error_of(tmx("<tileset firstgid='9' source='town.tmj'/>")), Code::bad_data,
                         {"town.tmj is not a tileset"}));
}

TEST_F(BadMap, AWrongCellCountGivesBothNumbers) {
    EXPECT_TRUE(is_error(error_of(tmx(csv_layer("1,2,3"))), Code::bad_data, {"tiled/map:3:", "2x2 takes 4", "has 3"}));
    EXPECT_TRUE(is_error(error_of(tmx(csv_layer("1,2,3,4,1"))), Code::bad_data, {"has more"}));
    EXPECT_TRUE(is_error(error_of(tmx(packed_layer("", "AQAAAA=="))), Code::bad_data, {"has 1"}));
    EXPECT_TRUE(is_error(error_of(tmx("<layer><data><tile/></data></layer>")), Code::bad_data, {"has 1"}));
    for (const std::string cells : {"1,x,3,4", "1,,3,4", "1,2 3,4", "1,2.5,3,4", "1,4294967296,3,4"}) {
        EXPECT_TRUE(is_error(error_of(tmx(csv_layer(cells))), Code::bad_data, {"cell 2 is"})) << cells;
    }
}

TEST_F(BadMap, CompressedDataIsCheckedAndNeverUnpackedPastItsCells) {
    const std::string thousand_zeros = "eJxjYBgFo2AUDHcAAAPoAAE=";
    EXPECT_TRUE(map_of(tmx(packed_layer("zlib", thousand_zeros, "width='25' height='10'"))));
    EXPECT_TRUE(is_error(error_of(tmx(packed_layer("zlib", thousand_zeros))), Code::bad_data, {"has more"}));
    EXPECT_TRUE(is_error(error_of(tmx(packed_layer("zlib", thousand_zeros.substr(0, 20), "width='25' height='10'"))),
                         Code::bad_data, {"cut off"}));
    EXPECT_TRUE(is_error(error_of(tmx(packed_layer("zstd", thousand_zeros))),
                         has_part("ZSTD") ? Code::bad_data : Code::unsupported,
                         {has_part("ZSTD") ? "bad zstd" : "TIERLINE_ZSTD"}));
    EXPECT_TRUE(is_error(error_of(tmx(packed_layer("lzma", thousand_zeros))), Code::unsupported, {"lzma"}));
}

TEST_F(BadMap, AFileThatIncludesItselfIsAnError) {
    EXPECT_TRUE(is_error(error_of(tmx("<tileset firstgid='9' source='./map'/>")), Code::bad_data, {"includes itself"}));
    files["tiled/a.tsx"] = "<tileset source='../tiled/a.tsx'/>";
    EXPECT_TRUE(is_error(error_of(tmx("<tileset firstgid='9' source='a.tsx'/>")), Code::bad_data,
                         {"a.tsx:1:1", "includes itself"}));
    files["tiled/a.tx"] = "<template><object template='b.tx'/></template>";
    files["tiled/b.tx"] = "<template><object template='a.tx'/></template>";
    EXPECT_TRUE(is_error(error_of(tmx("<objectgroup><object template='a.tx'/></objectgroup>")), Code::bad_data,
                         {"a.tx:1:11", "cannot include"}));
}

TEST_F(BadMap, BadValuesAreNamed) {
    EXPECT_TRUE(is_error(error_of(tmx("", "tilewidth='0'")), Code::bad_data, {"\"tilewidth\" is \"0\""}));
    EXPECT_TRUE(is_error(error_of(tmx("", "orientation='round'")), Code::unsupported, {"round"}));
    for (const std::string value : {"0,5", "nan", "inf"}) {
        EXPECT_TRUE(is_error(error_of(tmx("<group opacity='" + value + "'/>")), Code::bad_data, {"opacity", value}));
    }
    EXPECT_TRUE(is_error(error_of(tmx("<objectgroup><object><polygon points='1,2 3'/></object></objectgroup>")),
                         Code::bad_data, {"\"3\" is not a point"}));
}

TEST_F(BadMap, WhatIsNotDrawnIsAWarningThatNamesIt) {
    const Map map = must(map_of(tmx(
        csv_layer("1,77,77,2147483736", "mode='overlay'") + "<objectgroup><object gid='99'/></objectgroup><hologram/>",
        "orientation='oblique'")));
    const Rows causes{"oblique", "overlay", "gid 77, first seen in cell (1, 0)", "gid 88", "gid 99", "hologram"};
    ASSERT_EQ(map.warnings.size(), causes.size());
    for (std::size_t index = 0; index < causes.size(); ++index) {
        EXPECT_TRUE(is_error({Code::ok, map.warnings[index]}, Code::ok, {"tiled/map:", causes[index]}));
    }
    EXPECT_EQ(map.layers[0].at({1, 0}), TileRef{});
    EXPECT_EQ(must(map_of(tmx(repeated("<hologram/>", 500)))).warnings.size(), 101U);
}

TEST_F(BadMap, CellsAndNestingHaveLimits) {
    EXPECT_TRUE(is_error(error_of(tmx(csv_layer("1", "width='100000' height='100000'"))), Code::limit, {"cells"}));
    EXPECT_TRUE(is_error(error_of(tmx(csv_layer("1", "width='16000000' height='1'"))), Code::limit, {"cells"}));
    EXPECT_TRUE(is_error(error_of(tmx(csv_layer("<chunk x='16777216' width='1' height='1'>1</chunk>"))), Code::limit,
                         {"origin"}));
    EXPECT_TRUE(map_of(tmx(repeated("<group>", 120) + repeated("</group>", 120))));
    EXPECT_TRUE(
        is_error(error_of(tmx(repeated("<group>", 100000) + repeated("</group>", 100000))), Code::limit, {"nesting"}));
    EXPECT_TRUE(is_error(error_of(repeated("[", 100000)), Code::limit, {"nesting"}));
    EXPECT_TRUE(is_error(error_of(tmx(repeated("<a/>", max_file_nodes))), Code::limit, {"elements"}));
}

TEST_F(BadMap, ImagesAreCountedBeforeAnyIsDecoded) {
    files["tiled/a.png"] = files["tiled/b.png"] = png_header(10000, 10000);
    const std::string layer = "<imagelayer><image source='a.png'/></imagelayer>";
    EXPECT_TRUE(is_error(error_of(tmx(layer + replaced(layer, "a.png", "b.png"))), Code::limit, {"b.png", "pixels"}));
    EXPECT_TRUE(
        is_error(error_of(tmx("<tileset firstgid='9' tilewidth='1' tileheight='1'><image source='a.png'/></tileset>")),
                 Code::limit, {"tiles"}));
}

TEST_F(BadMap, ATemplateCannotMultiplyItsDataWithoutEnd) {
    files["tiled/big.tx"] = "<template><object name='" + repeated("x", 1U << 24U) + "'/></template>";
    const std::string objects = repeated("<object name='small' template='big.tx'/>", 100);
    EXPECT_TRUE(is_error(error_of(tmx("<objectgroup>" + objects + "</objectgroup>")), Code::limit, {"properties"}));
}

}  // namespace
}  // namespace formats_test
