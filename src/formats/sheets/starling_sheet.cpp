// The XML of Starling and Sparrow, which Adobe Animate and TexturePacker write.
// https://doc.starling-framework.org/current/starling/textures/TextureAtlas.html

#include <map>
#include <utility>

#include "core/math.hpp"
#include "formats/document/names.hpp"
#include "formats/map/plane.hpp"
#include "formats/sheets/sheet_builder.hpp"

namespace tierline::detail {
namespace {

/// Tools that pack loose files may keep their extensions in the names.
NumberedName sub_texture_name(Node node) {
    std::string_view name = node.text("name");
    const std::string_view extension = FileName::of(name).extension;
    if (NumberedName::of(extension).digits.empty()) name.remove_suffix(extension.size());
    return NumberedName::of(name);
}

/// Animate can write fractions of pixels.
int whole_pixels(Node node, std::string_view key) {
    const double pixels = node.number(key);
    if (pixels >= 0 && pixels <= max_image_side) return floor_to_int(pixels + 0.5);
    node.fail(quote(key) + " must be from 0 to " + std::to_string(max_image_side));
    return 0;
}

std::size_t read_sub_texture(SheetBuilder& builder, Node node, SourceImage image, FrameDraft draft) {
    for (const std::string_view key : {"name", "width", "height"}) static_cast<void>(node.require(key));
    // The area is as the image holds it, and the frame is upright.
    const Cut cut{
        image,
        {whole_pixels(node, "x"), whole_pixels(node, "y"), whole_pixels(node, "width"), whole_pixels(node, "height")},
        node.flag("rotated") ? 1 : 0};
    const Vec2 untrimmed = node.vec2("frameWidth", "frameHeight");
    const bool is_trimmed = untrimmed.x > 0 && untrimmed.y > 0;
    draft.size = is_trimmed ? untrimmed : to_vec2(cut.size());
    const Vec2 corner = is_trimmed ? Vec2{} - node.vec2("frameX", "frameY") : Vec2{};
    return builder.add_cut_frame(node, "frame", std::move(draft), cut, corner);
}

}  // namespace

void read_starling_sheet(SheetBuilder& builder, Node root) {
    const std::vector<Node> nodes = root.list("SubTexture", "");
    if (nodes.empty()) root.fail("the atlas has no \"SubTexture\"; export it in the format of Sparrow or Starling");
    if (builder.load.failed()) return;
    const SourceImage image = root.take(builder.atlas.open_page(builder.load, root, "imagePath", true));
    const float scale = read_frame_scale(root);

    NumberedRuns runs;
    // Animate writes a pivot only for the first frame of an animation.
    std::map<std::string_view, std::optional<Vec2>> pivots;
    for (const Node node : nodes) {
        if (builder.load.failed()) return;
        const NumberedName name = sub_texture_name(node);
        std::optional<Vec2>& pivot = pivots[name.base];
        if (node["pivotX"] || node["pivotY"]) pivot = node.vec2("pivotX", "pivotY");
        const std::size_t frame = read_sub_texture(builder, node, image,
                                                   {.name = std::string{node.text("name")},
                                                    .duration = builder.options().frame_duration,
                                                    .pivot = pivot,
                                                    .scale = scale});
        if (const std::optional<double> number = parse_number(name.digits); number && !name.base.empty())
            runs.add(name.base, *number, frame);
    }
    if (!builder.load.failed()) static_cast<void>(root.accept(runs.add_clips(builder)));
}

}  // namespace tierline::detail
