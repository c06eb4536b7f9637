// The sprites that the vertex shader turns into quads.

#include <bit>
#include <cmath>

#include "draw/device/instance_writer.hpp"

namespace tierline::detail {
namespace {

constexpr double fixed_pixel = 65536;
/// A point must lie this near, in those units. So must a style's own numbers, in pixels, for floats to be exact enough.
constexpr double farthest_point = 32000 * fixed_pixel, largest_number = 0x1p14;
/// With a second image, the clip's colours and entries must fit one range.
constexpr std::size_t most_clip_textures = textures_per_range - 1;

/// Rounds up, after the reference renderer's nudge. So ties go the same way on the device.
Camera to_fixed_point(const Camera& camera) {
    const auto start = [](double origin) { return (origin - sample_nudge) * fixed_pixel + 0.5; };
    return {{start(camera.origin.x), start(camera.origin.y)}, camera.zoom * fixed_pixel};
}

/// The nearest whole number. It must fit 32 bits.
TIERLINE_INLINE std::uint32_t word_near(double value) {
    return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(value + 0x1.8p52));
}

TIERLINE_INLINE bool is_near(Point fixed) {
    return std::abs(fixed.x) + std::abs(fixed.y) < farthest_point;
}

Texel texel_of(const Axes& axes) {
    return std::bit_cast<Texel>(axes);
}

}  // namespace

void InstanceWriter::add(std::span<const Instance> sprites) {
    while (!sprites.empty()) {
        const Instance& first = sprites.front();
        if (first.frame.roles() != 0 && admit(first)) {
            sprites = write_ready(sprites);
            continue;
        }
        std::array<Quad, 3> quads;
        std::size_t count = 0;
        sprites_->expand(first, [&](Role) -> Quad& { return quads[count++]; });
        add(std::span<const Quad>{quads.data(), count});
        sprites = sprites.subspan(1);
    }
}

std::span<const Instance> InstanceWriter::write_ready(std::span<const Instance> sprites) {
    PreparedInstance* const first = scratch(instances_, count_ + sprites.size()) + count_;
    const StyleRecord* const styles = styles_.data();
    const ClipRecord* const clips = clips_.data();
    const auto range = static_cast<std::uint32_t>(frame_.ranges.size());
    PreparedInstance* next = first;
    unsigned roles = 0;
    for (const Instance& sprite : sprites) {
        const StyleRecord& style = styles[sprite.style];
        const ClipRecord& clip = clips[sprite.clip * 2 + style.clip_variant];
        const Point point = style.to_fixed.to_pixel({sprite.at.x, sprite.at.y});
        if (style.range != range || clip.range != range || !is_near(point) || sprite.frame.roles() == 0) [[unlikely]]
            break;
        roles |= sprite.frame.bits;
        *next++ = {
            word_near(point.x), word_near(point.y), sprite.tint, sprite.team, sprite.frame.bits + clip.first_frame,
            clip.address,       style.address};
    }
    const auto written = static_cast<std::uint32_t>(next - first);
    DrawRange& open = frame_.ranges.back();
    open.count += written;
    open.program.kind = std::max(open.program.kind, Program::Kind::sprites);
    count_ += written;
    // Two repeated vertices join each quad to the next.
    open.vertex_count = std::max(open.vertex_count, static_cast<std::uint32_t>(FrameCode{roles}.quad_count()) * 6 - 2);
    return sprites.subspan(written);
}

bool InstanceWriter::admit(const Instance& sprite) {
    StyleRecord& style = styles_[sprite.style];
    if (!style.is_known) describe(style, sprites_->styles[sprite.style]);
    if (style.needs_quads || !is_near(style.to_fixed.to_pixel({sprite.at.x, sprite.at.y}))) return false;
    ClipRecord& clip = clips_[sprite.clip * 2 + style.clip_variant];
    if (!clip.is_known) describe(clip, sprites_->clips[sprite.clip], style.clip_variant != 0);
    if (clip.needs_quads) return false;

    const MaterialRecord& own = material(sprites_->styles[sprite.style].material);
    // A quad or a marker may have started another range since.
    const bool is_ready = frame_.open_range() != nullptr && clip.range == frame_.ranges.size() &&
                          (own.listed == nullptr || style.range == clip.range);
    if (!is_ready) require(clip.textures, {}, own);
    style.range = clip.range = static_cast<std::uint32_t>(frame_.ranges.size());
    return true;
}

void InstanceWriter::describe(StyleRecord& record, const InstanceStyle& style) {
    record.is_known = true;
    const Point point = style.is_local ? style.camera.origin : style.offset;
    const auto reach = [](const Axes& axes) {
        return std::abs(axes.across.x) + std::abs(axes.across.y) + std::abs(axes.down.x) + std::abs(axes.down.y);
    };
    const double size =
        std::abs(point.x) + std::abs(point.y) + std::abs(style.drop) + 16.0 * reach(style.axes) * reach(style.family);
    record.needs_quads = style.blend > Blend::additive || style.filter > Filter::linear || !(size < largest_number);
    if (record.needs_quads) return;

    record.to_fixed = to_fixed_point(style.is_local ? Camera{{}, style.camera.zoom} : style.camera);
    const MaterialRecord& own = material(style.material);
    record.clip_variant = own.listed != nullptr && own.listed->palette != no_index ? 1 : 0;
    const Point fixed = to_fixed_point({point}).origin;
    const auto whole = [](double at) { return static_cast<std::int32_t>(word_near(at)) >> 16U; };
    const auto fraction = [](double at) { return (word_near(at) & 0xFFFFU) / fixed_pixel; };
    const PackedRect clip = common_part(style.clip, area_);
    const unsigned flags = static_cast<unsigned>(style.filter) | (style.snaps ? StyleFlag::snaps : 0) |
                           (style.is_local ? StyleFlag::is_local : 0) |
                           (style.blend == Blend::additive ? StyleFlag::adds : 0) |
                           (same_bits(style.family, Axes{}) ? 0 : StyleFlag::has_family);
    record.address =
        table_.add({texel_of(style.axes), texel_of(style.family),
                    texel(whole(fixed.x), whole(fixed.y), fraction(fixed.x), fraction(fixed.y)),
                    texel(clip.left, clip.top, clip.right, clip.bottom), texel(style.drop, flags, own.address, 0)});
}

void InstanceWriter::describe(ClipRecord& record, const InstanceList::UsedClip& clip, bool with_entries) {
    const FrameTables::Entry& frames = frame_tables_.find(clip.table);
    record.is_known = true;
    record.first_frame = FrameCode::of(frames.first_frame, false).bits;
    record.address = table_.size();
    const auto textures = known_.list->textures();
    for (std::size_t image = 0; image < frames.least_sizes.size(); ++image) {
        // No sprite shows an image that has no number.
        const std::uint32_t number = sprites_->textures[clip.first_texture + image];
        Located colors;
        Located entries;
        if (number != no_index) {
            const Size least = frames.least_sizes[image];
            const bool is_plain = number < textures.size() && known_.copies[number] != nullptr &&
                                  known_.copies[number]->tiling.is_whole() &&
                                  least.width <= textures[number]->size.width &&
                                  least.height <= textures[number]->size.height;
            if (is_plain) colors = copies_.locate(known_, number, Filter::linear);
            if (is_plain && with_entries) entries = copies_.locate(known_, number, Filter::linear, Plane::entries);
            record.needs_quads = colors.texture == 0 || !record.textures.add(colors.texture) ||
                                 !record.textures.add(entries.texture) || record.textures.ids[most_clip_textures] != 0;
            if (record.needs_quads) return;
        }
        table_.add({texel(colors.texture, colors.x, colors.y, 0), texel(entries.texture, entries.x, entries.y, 0)});
    }
}

}  // namespace tierline::detail
