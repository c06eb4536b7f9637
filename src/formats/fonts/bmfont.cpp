#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <utility>

#include <tierline/tile_layer.hpp>

#include "core/math.hpp"
#include "core/utf8.hpp"
#include "formats/fonts/font_readers.hpp"
#include "formats/images/atlas_builder.hpp"

namespace tierline::detail {
namespace {

/// The number -1 stands for any character that the font lacks.
char32_t read_character(Node node, std::string_view key) {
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
    BmFontReader(Load& load, Node root, const FontOptions& options) : load_(load), root_(root), options_(options) {}

    Result<Font> read(Assets& assets) && {
        const Node common = root_.require("common");
        if (!common) return load_.error();
        const FontMetrics metrics{static_cast<float>(common.number("base")),
                                  static_cast<float>(common.number("lineHeight"))};
        constexpr int glyph_and_outline = 2;
        has_outline_ = common.integer("alphaChnl", any_int, 0) == glyph_and_outline;
        const std::vector<Node> characters = items_of(root_, "chars", "char");
        if (characters.empty()) root_.fail("the font has no characters; the file may be cut off");
        std::vector<Kerning> kerning;
        for (const Node pair : items_of(root_, "kernings", "kerning")) {
            kerning.push_back(
                {read_character(pair, "first"), read_character(pair, "second"), required_number(pair, "amount")});
        }
        read_pages();
        for (const Node character : characters) {
            if (!load_.failed()) read_glyph(character, metrics.ascent);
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
        Bitmap own_pixels{};  ///< Of a page from a sheet.
        Cell corner{};        ///< Where those start, if the sheet trimmed them.
        bool is_opaque = false;
    };

    void read_pages() {
        Assets scratch;
        Sheet sheet;
        if (!options_.page_sheet.empty())
            sheet = root_.take(load_sheet(scratch, options_.page_sheet, {.read = options_.read, .pivot = Vec2{}}));
        for (const Node node : items_of(root_, "pages", "page")) {
            if (load_.failed()) return;
            const auto [entry, is_new] = pages_.try_emplace(node.integer("id", {0, 255}));
            if (!is_new) {
                node.fail("two pages have one id");
                return;
            }
            Page& page = entry->second;
            if (options_.page_sheet.empty()) {
                page.image = node.take(atlas_.open(load_, node, "file"));
                if (!load_.failed()) atlas_.set_alpha(page.image, StoredAlpha::channels);
            } else {
                take_from_sheet(node, sheet, page);
            }
            if (const Bitmap* pixels = load_.failed() ? nullptr : pixels_of(node, page))
                page.is_opaque = std::ranges::all_of(pixels->pixels(), [](Color pixel) { return pixel.a == 255; });
        }
    }

    void take_from_sheet(Node node, const Sheet& sheet, Page& page) {
        const std::string_view file = node.text("file");
        const Frame frame =
            node.take(sheet.frame(file) ? sheet.frame(file) : sheet.frame(file.substr(0, file.rfind('.'))));
        if (frame.source.empty() ||
            !node.accept(glyph_pixels_.spend(std::int64_t{frame.source.width} * frame.source.height)))
            return;
        page.own_pixels = Cut{.area = frame.source}.taken_from(frame.image.texture().bitmap);
        std::ranges::transform(page.own_pixels.pixels(), page.own_pixels.pixels().begin(), unpremultiplied);
        page.corner = {floor_to_int(-frame.pivot.x), floor_to_int(-frame.pivot.y)};
    }

    const Bitmap* pixels_of(Node node, const Page& page) {
        return options_.page_sheet.empty() ? node.take(atlas_.pixels_of(page.image)) : &page.own_pixels;
    }

    /// `channels` has a bit each for blue, green, red and alpha.
    [[nodiscard]] Color glyph_color(Color stored, unsigned channels, bool is_opaque) const {
        const std::array by_bit{stored.b, stored.g, stored.r, stored.a};
        const bool is_packed = std::has_single_bit(channels);
        if (!is_packed && !is_opaque) return Color::straight(stored.r, stored.g, stored.b, stored.a);
        // A page with no alpha is light on black.
        const std::uint8_t cover = is_packed ? by_bit[static_cast<std::size_t>(std::countr_zero(channels))]
                                             : std::max({stored.r, stored.g, stored.b});
        if (!has_outline_)
            return is_packed ? Color{cover, cover, cover, cover} : Color{stored.r, stored.g, stored.b, cover};
        // The lower half of the range is the outline, in black.
        const auto light = static_cast<std::uint8_t>(std::max(2 * cover - 255, 0));
        return {light, light, light, static_cast<std::uint8_t>(std::min(2 * cover, 255))};
    }

    void read_glyph(Node node, float base) {
        constexpr Range in_page{-max_image_side, max_image_side};
        const char32_t character = read_character(node, "id");
        const std::string_view charset = info_.text("charset", "ANSI");
        if (character > 127 && !info_.flag("unicode", true) && charset != "ANSI" && charset != "0") {
            info_.fail("the character set " + quote(charset) + " is not Unicode; export the font as Unicode",
                       Code::unsupported);
            return;
        }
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
        if (options_.page_sheet.empty() && !cut.area.empty() && intersection(cut.area, own.image.whole()).empty())
            static_cast<void>(node.accept(check_inside(cut, "the character " + std::to_string(character))));
        if (load_.failed() || !node.accept(glyph_pixels_.spend(std::int64_t{cut.size().width} * cut.size().height)))
            return;

        Bitmap picture = cut.taken_from(*pixels_of(node, own));
        const auto channels = static_cast<unsigned>(node.integer("chnl", {0, 15}, 15));
        for (Color& pixel : picture.pixels()) pixel = glyph_color(pixel, channels, own.is_opaque);
        static_cast<void>(node.take(atlas_.add(std::move(picture))));
        glyphs_.push_back({character, Frame{.pivot = Vec2{0, base} - node.vec2("xoffset", "yoffset")},
                           required_number(node, "xadvance")});
    }

    Load& load_;
    Node root_;
    Node info_ = root_["info"];
    const FontOptions& options_;
    AtlasBuilder atlas_;
    std::map<int, Page> pages_;
    std::vector<Glyph> glyphs_;  ///< In the order of the atlas's pictures.
    bool has_outline_ = false;
    Allowance glyph_pixels_{max_load_pixels, "pixels of glyphs"};
};

}  // namespace

Result<Font> read_bmfont(Assets& assets, Load& load, Node root, const FontOptions& options) {
    if (load.failed()) return load.error();
    return BmFontReader{load, root, options}.read(assets);
}

}  // namespace tierline::detail
