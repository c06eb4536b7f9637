// libGDX's .atlas, in its old and its new layout. Spine writes it too.

#include <algorithm>
#include <array>
#include <utility>

#include "formats/map/plane.hpp"
#include "formats/sheets/sheet_builder.hpp"

namespace tierline::detail {
namespace {

/// A line with a colon is a value of the page or the region before it. Any other line names a region; or a page, if
/// it is the first or follows an empty line.
Result<void> parse_gdx_atlas(Document& document, std::string_view source) {
    int depth = 0;
    const auto close_to = [&](int wanted) {
        for (; depth > wanted; --depth) document.close();
    };
    Result<void> status = document.open(NodeKind::object, "atlas", 0);
    for (std::string_view rest = source; status && !rest.empty();) {
        const std::size_t offset = source.size() - rest.size();
        const std::string_view line = take_line(rest);
        if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
            status = document.add_attribute(trimmed(line.substr(0, colon)), trimmed(line.substr(colon + 1)), offset);
            continue;
        }
        close_to(line.empty() ? 0 : 1);
        if (line.empty()) continue;
        status = document.open(NodeKind::object, depth++ == 0 ? "page" : "region", offset);
        if (status) status = document.add_attribute("name", line, offset);
    }
    if (status) close_to(-1);
    return status;
}

/// Fills `numbers` from a value, if there is one.
void read_tuple(Node owner, std::string_view key, std::span<int> numbers) {
    const Node value = owner[key];
    std::array<float, 4> read{};
    if (!value) return;
    const auto is_pixel = [](float number) { return std::abs(number) <= max_image_side; };
    if (!parse_numbers(value.text(), std::span{read}.first(numbers.size())) || !std::ranges::all_of(read, is_pixel)) {
        value.fail(quote(key) + " must hold " + std::to_string(numbers.size()) + " numbers of pixels");
        return;
    }
    std::ranges::transform(std::span{read}.first(numbers.size()), numbers.begin(),
                           [](float number) { return static_cast<int>(number); });
}

int read_turns(Node region) {
    const std::string_view text = region.text("rotate", "false");
    if (text == "false") return 0;
    const int degrees = text == "true" ? 90 : region.integer("rotate", {0, 270});
    if (degrees % 90 != 0) region["rotate"].fail("a region can only be turned by quarters", Code::unsupported);
    // The file counts anticlockwise.
    return (4 - degrees / 90) % 4;
}

/// The splits count from the sides of the stored picture, which lies at `area`.
SheetSlice read_nine_patch(Node region, const std::string& name, Rect area) {
    const auto insets = [&](std::string_view key, Insets usual) {
        std::array<int, 4> sides{-1, -1, -1, -1};
        read_tuple(region, key, sides);
        const auto side = [&](std::size_t index, int unset) { return sides[index] < 0 ? unset : sides[index]; };
        return Insets{side(0, usual.left), side(2, usual.top), side(1, usual.right), side(3, usual.bottom)};
    };
    const Insets border = insets("split", {});
    return {name, area, {area.x + area.width / 2, area.y + area.height / 2}, border, insets("pad", border)};
}

std::size_t read_region(SheetBuilder& builder, Node region, SourceImage image, FrameDraft draft) {
    if (!region["bounds"] && !(region["xy"] && region["size"]))
        region.fail("the region " + quote(draft.name) + " has no bounds; the file may be cut off");
    std::array<int, 4> bounds{};
    read_tuple(region, "xy", std::span{bounds}.first(2));
    read_tuple(region, "size", std::span{bounds}.last(2));
    read_tuple(region, "bounds", bounds);
    // From the bottom-left corner of the untrimmed picture, and then its size.
    std::array<int, 4> offsets{0, 0, bounds[2], bounds[3]};
    read_tuple(region, "offset", std::span{offsets}.first(2));
    read_tuple(region, "orig", std::span{offsets}.last(2));
    read_tuple(region, "offsets", offsets);
    if (offsets[2] == 0 && offsets[3] == 0) offsets = {offsets[0], offsets[1], bounds[2], bounds[3]};

    Cut cut{image, {bounds[0], bounds[1], bounds[2], bounds[3]}, read_turns(region)};
    if (cut.turns % 2 != 0) std::swap(cut.area.width, cut.area.height);
    draft.size = to_vec2({offsets[2], offsets[3]});
    const Vec2 corner = to_vec2({offsets[0], offsets[3] - offsets[1] - bounds[3]});
    if (region["split"]) {
        const Vec2 size = to_vec2(cut.size());
        draft.slices.push_back(read_nine_patch(region, draft.name, {corner.x, corner.y, size.x, size.y}));
    }
    return builder.add_cut_frame(region, "region", std::move(draft), cut, corner);
}

void read_page(SheetBuilder& builder, Node page, bool is_only_page, NumberedRuns& runs) {
    const SourceImage image = page.take(builder.atlas.open_page(builder.load, page, "name", is_only_page));
    const float scale = read_frame_scale(page);
    if (!builder.load.failed() && page.flag("pma")) builder.atlas.set_alpha(image, StoredAlpha::premultiplied);
    for (const Node region : page.list("region", "")) {
        if (builder.load.failed()) return;
        const std::string_view name = region.text("name");
        const int index = region.integer("index", {-1, largest_number}, -1);
        const std::size_t frame =
            read_region(builder, region, image,
                        {.name = std::string{name} + (index < 0 ? "" : "_" + std::to_string(index)),
                         .duration = builder.options().frame_duration,
                         .scale = scale});
        if (index >= 0) runs.add(name, index, frame);
    }
}

/// The format has no end mark. But a file that stops early may lack a region on its last page; and in the old layout,
/// where each region has the same values, its last region may lack some.
void check_ending(std::span<const Node> pages) {
    std::vector<Node> regions;
    for (const Node& page : pages) {
        const std::vector<Node> own = page.list("region", "");
        if (own.empty() && &page == &pages.back()) page.fail("the page has no regions; the file may be cut off");
        regions.insert(regions.end(), own.begin(), own.end());
    }
    if (regions.size() < 2 || !regions.back()["xy"]) return;
    for (const std::string_view key : {"orig", "offset", "index"}) {
        const auto has_key = [&](Node region) { return static_cast<bool>(region[key]); };
        if (!has_key(regions.back()) && std::all_of(regions.begin(), regions.end() - 1, has_key))
            regions.back().fail("the last region lacks the " + quote(key) +
                                " that all others have; the file may be cut off");
    }
}

}  // namespace

void read_gdx_atlas(SheetBuilder& builder, const std::string& path, std::string bytes) {
    builder.open_ended_text = bytes;
    const bool ends_line = bytes.ends_with('\n') || bytes.ends_with('\r');
    const Node root = builder.load.open(path, std::move(bytes), parse_gdx_atlas);
    const std::vector<Node> pages = root.list("page", "");
    NumberedRuns runs;
    for (const Node page : pages) {
        if (builder.load.failed()) return;
        read_page(builder, page, pages.size() == 1, runs);
    }
    if (builder.frames.empty()) root.fail("the atlas has no regions; the file may be cut off");
    check_ending(pages);
    if (!ends_line) root.warn("the last line has no end, so the file may be cut off");
    if (!builder.load.failed()) static_cast<void>(root.accept(runs.add_clips(builder)));
}

}  // namespace tierline::detail
