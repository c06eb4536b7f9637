#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <utility>

#include <tierline/tile_layer.hpp>

#include "core/math.hpp"
#include "core/utf8.hpp"
#include "formats/document/file_kind.hpp"
#include "formats/document/names.hpp"
#include "formats/fonts/bmfont_charset.hpp"
#include "formats/fonts/font_readers.hpp"
#include "formats/images/atlas_builder.hpp"

namespace tierline::detail {
namespace {

/// The number -1 stands for any character that the font lacks.
char32_t read_id(Node node, std::string_view key) {
    constexpr std::int64_t minus_one_unsigned = 0xFFFFFFFF;
    const std::int64_t number = node.wide(key, {-1, minus_one_unsigned});
    return number == -1 || number == minus_one_unsigned ? replacement_character : static_cast<char32_t>(number);
}

float required_number(Node node, std::string_view key) {
    if (node.text(key).empty()) node.fail(quote(key) + " is missing");
    return static_cast<float>(node.number(key));
}

/// XML has the items inside an element, and the other forms after it.
std::vector<Node> items_of(Node root, std::string_view holder, std::string_view item) {
    std::vector<Node> items = root[holder].list(item, "");
    if (items.empty()) items = root.list(item, "");
    // Counts are often wrong. But the text form has no other sign that its end is missing.
    const Node last = root.children().back();
    const bool ends_here = item.starts_with(last.name()) || (last.name() == holder && items.empty());
    if (const int count = root[holder].integer("count", any_int, 0); ends_here && count > std::ssize(items)) {
        root[holder].fail("it states " + std::to_string(count) + " " + std::string{holder} + ", but has " +
                          std::to_string(items.size()) + "; the file may be cut off");
    }
    return items;
}

class BmFontReader {
public:
    BmFontReader(Load& load, Node root, const FontOptions& options)
        : load_(load), root_(root), options_(options), atlas_(options.transparent) {}

    Result<Font> read(Assets& assets) && {
        const Node common = root_.require("common");
        if (!common) return load_.error();
        const FontMetrics metrics{static_cast<float>(common.number("base")),
                                  static_cast<float>(common.number("lineHeight"))};
        constexpr int glyph_and_outline = 2;
        const int alpha_role = common.integer("alphaChnl", any_int, 0);
        const int role = alpha_role > glyph_and_outline ? common.integer("redChnl", any_int, 0) : alpha_role;
        has_outline_ = role == glyph_and_outline;
        const std::vector<Node> characters = items_of(root_, "chars", "char");
        if (characters.empty()) root_.fail("the font has no characters; the file may be cut off");
        read_charset(characters);
        std::vector<Kerning> kerning;
        for (const Node pair : items_of(root_, "kernings", "kerning")) {
            const std::optional<char32_t> first = read_character(pair, "first");
            const std::optional<char32_t> second = read_character(pair, "second");
            if (first && second) kerning.push_back({*first, *second, required_number(pair, "amount")});
        }
        read_pages();
        std::vector<StoredGlyph> stored;
        for (const Node character : characters) {
            if (!load_.failed()) locate_glyph(character, stored);
        }
        for (auto& [id, page] : pages_) {
            if (!load_.failed()) find_background(page, stored);
        }
        for (const StoredGlyph& glyph : stored) {
            if (!load_.failed()) add_glyph(glyph, metrics.ascent);
        }
        if (load_.failed()) return load_.error();

        const Result<std::vector<Frame>> frames = std::move(atlas_).build(assets);
        if (!frames) return frames.error();
        for (std::size_t index = 0; index < glyphs_.size(); ++index) {
            glyphs_[index].frame = {(*frames)[index].image, (*frames)[index].source, glyphs_[index].frame.pivot};
        }
        return Font{metrics, std::move(glyphs_), std::move(kerning)};
    }

private:
    /// Its colours are straight, since a packed font has a glyph in each channel.
    struct Page {
        SourceImage image{};
        Bitmap pixels{};
        Cell corner{};  ///< Where those start, if a sheet trimmed them.
        bool is_in_sheet = false;
        bool has_alpha = false;
        bool is_dark_on_light = false;
    };
    struct StoredGlyph {
        Node node;
        char32_t character = 0;
        const Page* page = nullptr;
        IntRect area;
    };

    /// Some tools write Unicode, and state that they do not: with no character set, or with ids past a byte.
    void read_charset(std::span<const Node> characters) {
        const Node info = root_["info"];
        const std::string_view charset = info.text("charset");
        if (info.flag("unicode", true) || charset.empty()) return;
        // The upper part of ANSI equals Unicode.
        const char32_t last_to_convert = charset == "ANSI" || charset == "0" ? 159 : 255;
        bool needs_converting = false;
        for (const Node character : characters) {
            const char32_t id = read_id(character, "id");
            if (id > 255 && id != replacement_character) return;
            needs_converting = needs_converting || (id >= 128 && id <= last_to_convert);
        }
        if (needs_converting) upper_characters_ = info.take(upper_characters_of(charset));
    }

    [[nodiscard]] std::optional<char32_t> read_character(Node node, std::string_view key) const {
        const char32_t id = read_id(node, key);
        return upper_characters_ && id >= 128 && id <= 255 ? (*upper_characters_)[id - 128] : id;
    }

    void read_pages() {
        Assets scratch;
        Sheet sheet;
        if (!options_.page_sheet.empty()) {
            sheet =
                root_.take(load_sheet(scratch, options_.page_sheet,
                                      {.read = options_.read, .pivot = Vec2{}, .transparent = options_.transparent}));
        }
        const std::vector<Node> nodes = items_of(root_, "pages", "page");
        for (const Node node : nodes) {
            if (load_.failed()) return;
            const auto [entry, is_new] = pages_.try_emplace(node.integer("id", {0, 255}));
            if (!is_new) {
                node.fail("two pages have one id");
                return;
            }
            Page& page = entry->second;
            const Result<Frame> region = find_region(sheet, node.text("file"), entry->first, nodes.size() == 1);
            if (region) {
                take_from_sheet(node, *region, page);
            } else {
                take_from_file(node, nodes.size() == 1, page, region.error());
            }
            const std::span<const Color> pixels = page.pixels.pixels();
            page.has_alpha = std::ranges::any_of(pixels, [](Color pixel) { return pixel.a != 255; }) &&
                             std::ranges::any_of(pixels, [](Color pixel) { return pixel.a != 0; });
        }
    }

    /// As in a libGDX skin, it has the name of the font's own file. Or else it has the name of the page.
    [[nodiscard]] Result<Frame> find_region(const Sheet& sheet, std::string_view file, int id,
                                            bool is_only_page) const {
        const std::string own{FileName::of(root_.file()).stem};
        const FileName image = FileName::of(file);
        const std::array<std::string, 5> names{
            own + "_" + std::to_string(id), is_only_page ? own : std::string{file}, std::string{file},
            std::string{file.substr(0, file.size() - image.extension.size())}, std::string{image.stem}};
        for (const std::string& name : names) {
            if (Result<Frame> region = sheet.frame(name)) return region;
        }
        return sheet.frame(names[is_only_page ? 1 : 0]);
    }

    void take_from_sheet(Node node, const Frame& frame, Page& page) {
        page.is_in_sheet = true;
        if (frame.source.empty() ||
            !node.accept(glyph_pixels_.spend(std::int64_t{frame.source.width} * frame.source.height)))
            return;
        page.pixels = Cut{.area = frame.source}.taken_from(frame.image.texture().bitmap);
        std::ranges::transform(page.pixels.pixels(), page.pixels.pixels().begin(), unpremultiplied);
        page.corner = {floor_to_int(-frame.pivot.x), floor_to_int(-frame.pivot.y)};
    }

    void take_from_file(Node node, bool is_only_page, Page& page, const Error& not_in_sheet) {
        const Result<SourceImage> image = atlas_.open_page(load_, node, "file", is_only_page);
        const bool names_sheet = !options_.page_sheet.empty() && image.error().code == Code::not_found;
        page.image = node.take(names_sheet ? not_in_sheet : image);
        if (load_.failed()) return;
        atlas_.set_alpha(page.image, StoredAlpha::channels);
        if (const Bitmap* pixels = node.take(atlas_.pixels_of(page.image))) page.pixels = *pixels;
    }

    void locate_glyph(Node node, std::vector<StoredGlyph>& stored) {
        constexpr Range in_page{-max_image_side, max_image_side};
        const std::optional<char32_t> character = read_character(node, "id");
        const auto page = pages_.find(node.integer("page", any_count, 0));
        if (page == pages_.end()) {
            node.fail("the character is on a page that the font does not name");
            return;
        }
        const Page& own = page->second;
        const Cut cut{own.image,
                      {node.integer("x", in_page) - own.corner.x, node.integer("y", in_page) - own.corner.y,
                       node.integer("width", in_page), node.integer("height", in_page)}};
        // Packers let a glyph's padding reach over the edge.
        if (!own.is_in_sheet && !cut.area.empty() && intersection(cut.area, own.image.whole()).empty())
            static_cast<void>(node.accept(check_inside(cut, "the character " + std::string{node.text("id")})));
        if (character && node.accept(glyph_pixels_.spend(std::int64_t{cut.size().width} * cut.size().height)))
            stored.push_back({node, *character, &own, cut.area});
    }

    /// The file does not say that a page with no alpha is inverted. The pixels between its glyphs show it.
    static void find_background(Page& page, std::span<const StoredGlyph> glyphs) {
        if (page.has_alpha) return;
        Bitmap between = page.pixels;
        for (const StoredGlyph& glyph : glyphs) {
            const IntRect area = intersection(glyph.area, {0, 0, between.size().width, between.size().height});
            for (int y = area.y; glyph.page == &page && !area.empty() && y < area.y + area.height; ++y)
                std::fill_n(&between.at(area.x, y), area.width, Color{});
        }
        page.is_dark_on_light =
            std::ranges::count(between.pixels(), white) > std::ranges::count(between.pixels(), black);
    }

    /// `channels` has a bit each for blue, green, red and alpha.
    [[nodiscard]] Color glyph_color(Color stored, unsigned channels, const Page& page) const {
        const bool is_packed = std::has_single_bit(channels);
        if (!is_packed && page.has_alpha && !has_outline_)
            return Color::straight(stored.r, stored.g, stored.b, stored.a);
        if (!is_packed && page.is_dark_on_light)
            stored = Color::rgb(~(stored.r * 0x10000U + stored.g * 0x100U + stored.b));
        const std::array by_bit{stored.b, stored.g, stored.r, stored.a};
        std::uint8_t cover = page.has_alpha ? stored.a : std::max({stored.r, stored.g, stored.b});
        if (is_packed) cover = by_bit[static_cast<std::size_t>(std::countr_zero(channels))];
        if (!has_outline_)
            return is_packed ? Color{cover, cover, cover, cover} : Color{stored.r, stored.g, stored.b, cover};
        // The lower half of the range is the outline, in black.
        const auto light = static_cast<std::uint8_t>(std::max(2 * cover - 255, 0));
        return {light, light, light, static_cast<std::uint8_t>(std::min(2 * cover, 255))};
    }

    void add_glyph(const StoredGlyph& glyph, float base) {
        const auto& [node, character, page, area] = glyph;
        const auto channels = static_cast<unsigned>(node.integer("chnl", {0, 15}, 15));
        Bitmap picture = Cut{.area = area}.taken_from(page->pixels);
        // What lies outside the page stays transparent, also where the page is inverted.
        for (Color& pixel : picture.pixels()) pixel = pixel == Color{} ? pixel : glyph_color(pixel, channels, *page);
        static_cast<void>(node.take(atlas_.add(std::move(picture))));
        glyphs_.push_back({character, Frame{.pivot = Vec2{0, base} - node.vec2("xoffset", "yoffset")},
                           required_number(node, "xadvance")});
    }

    Load& load_;
    Node root_;
    const FontOptions& options_;
    AtlasBuilder atlas_;
    std::map<int, Page> pages_;
    std::vector<Glyph> glyphs_;  ///< In the order of the atlas's pictures.
    std::optional<UpperCharacters> upper_characters_;
    bool has_outline_ = false;  ///< One channel holds both a glyph and its outline.
    Allowance glyph_pixels_{max_load_pixels, "pixels of glyphs"};
};

}  // namespace

bool is_bmfont(std::string_view bytes) {
    const FileKind kind = kind_of_file(bytes);
    return kind == FileKind::bmfont_text || kind == FileKind::bmfont_binary || kind == FileKind::bmfont_xml;
}

Result<Font> read_bmfont(Assets& assets, Load& load, const std::string& path, std::string bytes,
                         const FontOptions& options) {
    if (!options.fallbacks.empty() || options.weight || !options.face.empty())
        return Error{Code::invalid, path + ": a BMFont takes no fallback fonts, weight or face"};
    const FileKind kind = kind_of_file(bytes);
    Document::Syntax syntax = nullptr;
    if (kind == FileKind::bmfont_text) syntax = parse_bmfont_text;
    if (kind == FileKind::bmfont_binary) syntax = parse_bmfont_binary;
    const Node root = load.open(path, std::move(bytes), syntax);
    if (load.failed()) return load.error();
    return BmFontReader{load, root, options}.read(assets);
}

}  // namespace tierline::detail
