// Whether a sheet, a font, a text or a sorted map of 10 times the size costs 10 times as much.

#include <functional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <tierline/formats/font_file.hpp>
#include <tierline/formats/image_file.hpp>
#include <tierline/formats/map_scene.hpp>

#include "report.hpp"

namespace bench::art {
namespace {

using namespace tierline;

/// Serves the text under any name but that of its image.
ReadFile serving(std::string text) {
    return [text = std::move(text), image = *encode_png(Bitmap{{1024, 1024}, white})](const std::string& path) {
        return Result<std::string>{path == "page.png" ? image : text};
    };
}

std::string little_endian(std::size_t value, int bytes) {
    std::string text;
    for (; bytes > 0; --bytes, value >>= 8U) text += static_cast<char>(value & 0xFFU);
    return text;
}

/// Each frame has three translucent layers of 32 by 32 pixels.
std::string aseprite_file(std::size_t frames) {
    const auto sized = [](const std::string& rest) { return little_endian(rest.size() + 4, 4) + rest; };
    const std::string side = little_endian(32, 2);
    std::string layers;
    std::string cels;
    for (std::size_t layer = 0; layer < 3; ++layer) {
        layers += sized("\x04\x20\x01" + std::string(17, '\0'));
        cels += sized(fmt::format("\x05\x20{}{}\xFF{}{}{}{}", little_endian(layer, 2), std::string(4, '\0'),
                                  std::string(9, '\0'), side, side, std::string(4096, '\x80')));
    }
    std::string file = fmt::format("\xE0\xA5{0}{1}{1}{1}", little_endian(frames, 2), side);
    file.resize(124);
    for (std::size_t frame = 0; frame < frames; ++frame)
        file +=
            sized(fmt::format("\xFA\xF1{}{}{}", little_endian(frame == 0 ? 6 : 3, 10), frame == 0 ? layers : "", cels));
    return sized(file);
}

/// `line` gets a number, and a place in the image.
std::string lines_of(std::size_t count, std::string_view line) {
    std::string text;
    for (std::size_t number = 0; number < count; ++number)
        text += fmt::format(fmt::runtime(line), number, number % 250 * 4, number / 250 * 4, number / 10);
    return text;
}

std::function<void()> sheet_load(std::string text) {
    return [read = serving(std::move(text))] {
        Assets assets;
        require(static_cast<bool>(load_sheet(assets, "sheet", {read})), "the sheet");
    };
}

std::function<void()> aseprite_load(std::size_t size) {
    return sheet_load(aseprite_file(size / 25));
}

std::function<void()> atlas_load(std::size_t size) {
    return sheet_load("page.png\nsize:1024,1024\n" + lines_of(size, "clip{3}\nindex:{0}\nbounds:{1},{2},4,4\n"));
}

std::function<void()> export_load(std::size_t size) {
    const std::string frames =
        lines_of(size, R"(,{{"filename":"a #t{3} {0}.ase","frame":{{"x":{1},"y":{2},"w":4,"h":4}}}})");
    const std::string tags = lines_of(size / 10, R"(,{{"name":"t{0}","from":{0}e1,"to":{0}9}})");
    return sheet_load(fmt::format(
        R"({{"frames":[{}],"meta":{{"image":"page.png","frameTags":[{{"name":"t0","from":0,"to":9}}{}]}}}})",
        frames.substr(1), tags.substr(tags.find('}') + 1)));
}

std::string bmfont_file(std::size_t size) {
    return "common lineHeight=4 base=4\npage id=0 file=page.png\n" +
           lines_of(size, "char id={0} x={1} y={2} width=4 height=4 xadvance=4\n");
}

std::function<void()> bmfont_load(std::size_t size) {
    return [read = serving(bmfont_file(size))] {
        Assets assets;
        require(static_cast<bool>(load_font(assets, "font", {.read = read})), "the font");
    };
}

std::function<void()> text_wrap(std::size_t size) {
    Assets assets;
    return [font = *load_font(assets, "font", {.read = serving(bmfont_file(128))}), text = lines_of(size, "word{3} ")] {
        require(font.lay_out(text, 0, 300).size.x <= 300, "the text's width");
    };
}

/// An isometric map with two layers of blocks in every cell, and a roof.
std::function<void()> map_sort(std::size_t size) {
    const std::string cells = "<data encoding='csv'>" + lines_of(size, ",1").substr(1) + "</data></layer>";
    const std::string text = fmt::format(
        "<map orientation='isometric' width='50' height='{0}' tilewidth='32' tileheight='16'>"
        "<tileset firstgid='1' tilewidth='32' tileheight='32'><image source='page.png'/></tileset>"
        "<layer>{1}<layer>{1}<layer offsety='-16'>{1}</map>",
        size / 50, cells);
    Assets assets;
    return [map = *load_map(assets, "map", {serving(text)})] {
        Assets own;
        Scene scene{own, map.projection};
        const Layer ground = scene.add_layer("ground", Sort::by_creation);
        require(static_cast<bool>(add_map(scene, map, {ground, scene.add_layer("units", Sort::by_box)})), "the map");
    };
}

void run(Report& report) {
    constexpr std::size_t size = 5000;
    for (const auto& [name, make] : {std::pair{"load-aseprite-growth", &aseprite_load},
                                     {"load-atlas-growth", &atlas_load},
                                     {"load-export-growth", &export_load},
                                     {"load-bmfont-growth", &bmfont_load},
                                     {"wrap-growth", &text_wrap},
                                     {"sort-map-growth", &map_sort}}) {
        if (report.wants(name)) report.race(name, {"ours", make(size)}, {{"10x the size", make(10 * size)}}, 5);
    }
}

const Suite suite{51, run};

}  // namespace
}  // namespace bench::art
