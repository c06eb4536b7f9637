// Aseprite's JSON grew out of TexturePacker's, so one reader takes both.

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "core/math.hpp"
#include "formats/map/plane.hpp"
#include "formats/sheets/aseprite_export.hpp"

namespace tierline::detail {
namespace {

/// Where the stored picture has its top-left corner in the untrimmed one.
Vec2 read_corner(Node frame, Vec2 stored) {
    const Node trim = frame["spriteSourceSize"];
    // Aseprite's inner padding is part of the frame, but not of the trimmed size.
    const Vec2 padding = (stored - trim.vec2("w", "h", stored)) * 0.5F;
    return trim.vec2("x", "y") - (padding.x > 0 && padding.x == padding.y ? padding : Vec2{});
}

/// Marks the pixels whose centres lie in the triangle, or on it. Returns how many it tried.
std::int64_t fill_triangle(Bitmap& stencil, const std::array<Vec2, 3>& corners) {
    Edges edges;
    for (const Vec2 corner : corners) edges.add(corner);
    const int left = std::max(floor_to_int(edges.left), 0);
    const int top = std::max(floor_to_int(edges.top), 0);
    const int right = std::clamp(ceil_to_int(edges.right), left, std::max(stencil.size().width, left));
    const int bottom = std::clamp(ceil_to_int(edges.bottom), top, std::max(stencil.size().height, top));
    for (int y = top; y < bottom; ++y) {
        for (int x = left; x < right; ++x) {
            const auto side = [&](Vec2 from, Vec2 to) {
                return (to.x - from.x) * (y + 0.5 - from.y) - (to.y - from.y) * (x + 0.5 - from.x);
            };
            const auto [least, most] =
                std::minmax({side(corners[0], corners[1]), side(corners[1], corners[2]), side(corners[2], corners[0])});
            if (least >= 0 || most <= 0) stencil.at(x, y) = white;
        }
    }
    return std::int64_t{right - left} * (bottom - top);
}

class JsonSheetReader {
public:
    explicit JsonSheetReader(SheetBuilder& builder) : builder_(builder), load_(builder.load) {}

    /// The files of a multi-pack all name each other.
    void read(Node first) {
        std::set<std::string> seen{resolve_path("", first.file())};
        std::vector<Node> files{first};
        for (std::size_t index = 0; index < files.size() && !load_.failed(); ++index) {
            const Node root = files[index];
            if (root.is_xml() || (!root["frames"] && !root["textures"])) {
                root.fail("not a sheet of Aseprite, TexturePacker or Starling: it has no frames", Code::wrong_type);
                return;
            }
            if (root["frames"]) read_page(root, root["meta"], true);
            const std::vector<Node> textures = root.list("textures");
            for (const Node texture : textures) read_page(texture, texture, textures.size() == 1);
            for (const Node related : root["meta"]["related_multi_packs"].children()) {
                const std::string other = resolve_path(root.file(), related.text());
                if (!load_.failed() && seen.insert(other).second) files.push_back(load_.open(other));
            }
        }
        for (const Node file : files) read_animations(file);
    }

private:
    void read_page(Node page, Node meta, bool is_only_page) {
        const std::vector<Node> nodes = page.list("frames");
        if (load_.failed() || !page.accept(Allowance{max_sheet_frames, "frames"}.spend(std::ssize(nodes)))) return;
        const SourceImage image = (meta["image"] ? meta["image"] : page)
                                      .take(builder_.atlas.open_page(load_, meta ? meta : page, "image", is_only_page));
        const float scale = read_frame_scale(meta);

        std::vector<JsonFrame> frames;
        for (const Node node : nodes) {
            if (!load_.failed()) frames.push_back(read_frame(node, image, scale));
        }
        if (!load_.failed()) read_aseprite_meta(builder_, meta, frames);
    }

    /// With polygon packing, the rectangles of frames overlap. Only its triangles are a frame's own.
    Bitmap read_stencil(Node frame, IntRect area) {
        std::vector<Vec2> vertices;
        for (const Node vertex : frame["verticesUV"].children()) {
            std::array<float, 2> at{};
            if (!parse_numbers(vertex.text(), at)) vertex.fail("a polygon's vertex must hold two numbers");
            vertices.push_back(Vec2{at[0], at[1]} - to_vec2({area.x, area.y}));
        }
        if (!frame.accept(polygon_pixels_.spend(std::int64_t{area.width} * area.height))) return {};
        Bitmap stencil{{area.width, area.height}};
        for (const Node triangle : frame["triangles"].children()) {
            std::array<float, 3> numbers{};
            const auto names_vertex = [&](float number) {
                return number >= 0 && number < static_cast<float>(vertices.size());
            };
            if (!parse_numbers(triangle.text(), numbers) || !std::ranges::all_of(numbers, names_vertex)) {
                triangle.fail("a polygon's triangle must name three of its \"verticesUV\"");
                return {};
            }
            std::array<Vec2, 3> corners;
            std::ranges::transform(numbers, corners.begin(),
                                   [&](float number) { return vertices[static_cast<std::size_t>(number)]; });
            if (!triangle.accept(polygon_pixels_.spend(fill_triangle(stencil, corners)))) return {};
        }
        return stencil;
    }

    JsonFrame read_frame(Node frame, SourceImage image, float scale) {
        const std::string_view name = frame.text("filename", frame.name());
        const Node area = frame.require("frame");
        Cut cut{.image = image,
                .area = {area.integer("x", pixel_count), area.integer("y", pixel_count), area.integer("w", pixel_count),
                         area.integer("h", pixel_count)},
                .turns = frame.flag("rotated") ? 1 : 0};
        const Vec2 stored = to_vec2({cut.area.width, cut.area.height});
        if (cut.turns != 0) std::swap(cut.area.width, cut.area.height);
        const double milliseconds = frame.number("duration");
        if (milliseconds < 0) frame["duration"].fail("a duration cannot be negative");
        if (!area.accept(check_inside(cut, "the frame " + quote(name))) || load_.failed()) return {};

        FrameDraft draft{
            .name = std::string{name},
            .duration = frame["duration"] ? from_seconds(milliseconds / 1000) : builder_.options().frame_duration,
            .size = frame["sourceSize"].vec2("w", "h", stored),
            .scale = scale};
        draft.pivot =
            times(draft.size, (frame["pivot"] ? frame["pivot"] : frame["anchor"]).vec2("x", "y", {0.5F, 0.5F}));
        const Vec2 corner = read_corner(frame, stored);
        const Bitmap stencil = frame["triangles"].children().empty() ? Bitmap{} : read_stencil(frame, cut.area);
        if (load_.failed() ||
            !frame.accept(builder_.paint(draft, cut, corner, stencil.pixels().empty() ? nullptr : &stencil)))
            return {};
        const std::size_t number = frame.take(builder_.add_frame(std::move(draft)));
        by_name_.emplace(name, number);
        return {name, number, cut, corner};
    }

    void read_animations(Node root) {
        for (const Node animation : root["animations"].children()) {
            if (load_.failed()) return;
            if (!animation_names_.insert(animation.name()).second) continue;
            const std::vector<Node> names = animation.children();
            ClipDraft clip{std::string{animation.name()}};
            for (const Node name : names) {
                if (const auto found = by_name_.find(name.text()); found != by_name_.end()) {
                    clip.frames.push_back(found->second);
                } else {
                    name.warn("the animation " + quote(clip.name) + " names " + quote(name.text()) +
                              ", which is not a frame of the sheet");
                }
            }
            if (names.empty()) animation.warn("the animation " + quote(clip.name) + " names no frames");
            if (!clip.frames.empty() && !animation.accept(builder_.add_clip(std::move(clip)))) return;
        }
    }

    SheetBuilder& builder_;
    Load& load_;
    std::map<std::string_view, std::size_t> by_name_;
    std::set<std::string_view> animation_names_;
    Allowance polygon_pixels_{8 * max_load_pixels, "pixels around polygons"};
};

}  // namespace

void read_json_sheet(SheetBuilder& builder, Node root) {
    JsonSheetReader{builder}.read(root);
}

}  // namespace tierline::detail
