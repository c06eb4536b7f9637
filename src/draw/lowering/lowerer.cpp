#include "draw/lowering/lowerer.hpp"

#include <algorithm>
#include <cmath>

#include "core/hash.hpp"

namespace tierline::detail {
namespace {

/// The longest side of an enlarged copy.
constexpr int longest_enlarged_side = 4096;

/// Gives a `Filter::pixel_art` quad a plain filter, and returns by how much its source must be enlarged for that.
Size settle_pixel_art(Quad& quad) {
    // Past this, pixels that differ in width by one are hard to tell apart.
    constexpr int most = 12;
    const auto [x, y, across, down] = quad.transform;
    const Axes steps = Axes{across, down}.inverse();
    const auto factor = [](float per_column, float per_row) {
        return std::max(floor_to_int(1 / (std::abs(per_column) + std::abs(per_row)) + 0.6), 1);
    };
    const Size factors{factor(steps.across.x, steps.down.x), factor(steps.across.y, steps.down.y)};
    const bool on_pixels =
        across.y == 0 && down.x == 0 && is_whole(across.x) && is_whole(down.y) && is_whole(x) && is_whole(y);
    const bool too_large =
        std::max(factors.width, factors.height) > most ||
        (factors != Size{1, 1} &&
         std::max(quad.source.width() * factors.width, quad.source.height() * factors.height) > longest_enlarged_side);
    quad.filter = on_pixels || too_large ? Filter::nearest : Filter::linear;
    return on_pixels || too_large ? Size{1, 1} : factors;
}

Bitmap enlarged(Bitmap small, Size factors) {
    if (factors == Size{1, 1}) return small;
    Bitmap large{{small.size().width * factors.width, small.size().height * factors.height}};
    for (int y = 0; y < large.size().height; ++y) {
        for (int x = 0; x < small.size().width; ++x)
            std::fill_n(&large.at(x * factors.width, y), factors.width, small.at(x, y / factors.height));
    }
    return large;
}

/// Has the quad cover what it did, with a source that is larger by these factors.
void divide_axes(Quad& quad, Size factors) {
    if (factors == Size{1, 1}) return;
    // The new axes are rounded, so they are made a little too long, and the clip takes that away.
    quad.clip = bounds_of(quad, quad.clip);
    constexpr float longer = 1 + 0x1p-22F;
    quad.transform.across = quad.transform.across * (longer / static_cast<float>(factors.width));
    quad.transform.down = quad.transform.down * (longer / static_cast<float>(factors.height));
}

}  // namespace

void Lowerer::begin() {
    for (const auto& list : std::span{lists_}.first(std::exchange(lists_used_, 0))) list->clear();
    enlarged_.begin(assets_);
    images_.begin();
    copies_.begin(assets_);
}

bool Lowerer::needs_lowering(const DrawList& list) const {
    if (ListAccess::has_materials(list) || (targets_ == Targets::in_memory && ListAccess::depth(list) > 0)) return true;
    const auto is_new = [](const auto& each) { return each.filter > Filter::linear; };
    const InstanceList* instances = ListAccess::instances_of(list);
    // A scene makes quads of all that has such a filter.
    return std::ranges::any_of(ListAccess::quads(list), is_new) ||
           (instances != nullptr && std::ranges::any_of(instances->staged(), is_new));
}

Lowerer::Lowered Lowerer::lower(const DrawList& list) {
    if (!needs_lowering(list)) return {&list};
    if (lists_used_ == lists_.size()) lists_.push_back(std::make_unique<DrawList>());
    DrawList& lowered = *lists_[lists_used_++];
    const RenderOptions keep_markers{.on_marker = [&](const Marker& marker) { lowered.add(marker); }};
    return {&lowered,
            for_each_run(list, ListAccess::expand(list, quads_), keep_markers, [&](std::span<const Quad> quads) {
                Status status;
                for (const Quad& quad : quads) note_failure(status, lower(quad, list, lowered));
                return status;
            })};
}

Status Lowerer::lower(Quad quad, const DrawList& list, DrawList& lowered) {
    const Fill fill = fill_of(quad, list);
    Status status = fill != Fill::nothing && ListAccess::has_shader(quad, list) ? shader_left_out : Status{};
    const Recoloring recoloring = fill != Fill::nothing ? Recoloring::of(quad, list) : Recoloring{};
    quad.material = 0;
    quad.filter = filter_of(quad);
    if (fill == Fill::nothing || fill == Fill::solid) {
        if (fill == Fill::nothing) quad.texture = no_texture;
        quad.tint = recoloring.apply(white, 0) * quad.tint;
        quad.filter = std::min(quad.filter, Filter::linear);
        lowered.add(quad);
        return status;
    }

    const Size factors = quad.filter == Filter::pixel_art ? settle_pixel_art(quad) : Size{1, 1};
    std::shared_ptr<const Texture> in_pixels;
    if (fill == Fill::target && (recoloring || targets_ == Targets::in_memory)) {
        const auto [image, drawn] = in_memory(*list.textures()[quad.texture]);
        in_pixels = ImageAccess::data(*image)->current;
        note_failure(status, drawn);
    }
    const std::shared_ptr<const Texture>& texture = in_pixels ? in_pixels : list.textures()[quad.texture];
    const bool has_pixels = !texture->bitmap.pixels().empty();
    if (recoloring && !has_pixels)
        status = {Code::unsupported, "this back end cannot recolour a texture of the game's own"};
    if (has_pixels && (recoloring || factors != Size{1, 1})) {
        show_copy(quad, *texture, recoloring, factors, lowered);
    } else if (factors != Size{1, 1} && targets_ == Targets::kept) {
        show_enlarged(quad, texture, factors, lowered);
    } else {
        quad.texture = ListAccess::use(lowered, texture);
    }
    lowered.add(quad);
    return status;
}

void Lowerer::show_enlarged(Quad& quad, const std::shared_ptr<const Texture>& texture, Size factors,
                            DrawList& lowered) {
    const Size size{quad.source.width() * factors.width, quad.source.height() * factors.height};
    const auto [image, pass] = enlarged_.take(size, {});
    pass->add(Quad{.transform = {0, 0, {static_cast<float>(factors.width), 0}, {0, static_cast<float>(factors.height)}},
                   .source = quad.source,
                   .texture = ListAccess::use(*pass, texture)});
    divide_axes(quad, factors);
    quad.source = PackedRect::of({0, 0, size.width, size.height});
    quad.texture = lowered.use(image);
}

void Lowerer::show_copy(Quad& quad, const Texture& texture, const Recoloring& recoloring, Size factors,
                        DrawList& lowered) {
    const std::uint64_t kind = hash_with(recoloring.hash, pair_key(factors.width, factors.height));
    const CopyStore::Copy* copy = copies_.find(texture, quad.source, kind);
    if (copy == nullptr)
        copy =
            &copies_.keep(texture, quad.source, kind, enlarged(recoloring.apply(texture.bitmap, quad.source), factors));
    divide_axes(quad, factors);
    quad.source = copy->source;
    quad.texture = lowered.use(copy->image);
}

}  // namespace tierline::detail
