#include "scene/overlays/retoucher.hpp"

#include <algorithm>
#include <tuple>

#include "draw/reference/pixel_areas.hpp"
#include "draw/reference/raster.hpp"

namespace tierline::detail {
namespace {

bool has_shape(const EffectQuad& effect) {
    return effect.role == Role::body && effect.marker == no_index && effect.quad.blend == Blend::normal;
}

/// A solid quad, with each side this many pixels farther out.
Quad widened_solid(Quad quad, float by) {
    Transform& place = quad.transform;
    const auto widen = [&](Vec2& axis, int side) {
        const Vec2 step = axis * (by / length(axis));
        place.x -= step.x;
        place.y -= step.y;
        axis = axis * static_cast<float>(side) + step * 2;
    };
    widen(place.across, quad.source.width());
    widen(place.down, quad.source.height());
    quad.source = Quad{}.source;
    quad.material = 0;
    return quad;
}

}  // namespace

void Retoucher::begin(ScratchTargets& targets, float zoom) {
    zoom_ = zoom;
    tiles_.begin(targets, maker_.list(), {});
    outline_tiles_.begin(targets, maker_.list(), {});
    ran_out_ = false;
    outlined_by_note_.resize(retouches_.size());
}

void Retoucher::begin_object() {
    effects_.clear();
    outlined_.clear();
}

void Retoucher::begin_member(std::uint32_t slot) {
    member_ = {};
    member_outlines_.clear();
    retouches_.for_each_on(slot, [this](std::uint32_t number, bool whole) {
        const RetouchNotes::Note& note = retouches_[number];
        if (note.opacity < 1) {
            if (member_.fade != no_index) member_.tint = member_.tint.faded(retouches_[member_.fade].opacity);
            member_.fade = number;
        }
        if (!whole) return;
        if (note.outline != Color{}) member_outlines_.push_back(number);
        if (note.flash != Color{} && (member_.flash == nullptr || note.flash.a > member_.flash->flash.a))
            member_.flash = &note;
    });
}

void Retoucher::add(EffectQuad effect) {
    effect.fade = member_.fade;
    if (member_.tint != white) effect.quad.tint = effect.quad.tint * member_.tint;
    const bool has_colors = effect.quad.blend == Blend::normal || effect.quad.blend == Blend::additive;
    const bool flashes =
        member_.flash != nullptr && effect.role != Role::shadow && effect.marker == no_index && has_colors;
    if (flashes) {
        const auto rest = static_cast<std::uint8_t>(255 - member_.flash->flash.a);
        effect.quad.tint = effect.quad.tint * Color{rest, rest, rest, 255};
    }
    if (has_shape(effect)) {
        for (const std::uint32_t note : member_outlines_) note_outlined(note);
    }
    effects_.push_back(effect);
    if (!flashes || effect.role != Role::body) return;

    const std::uint8_t alpha = effect.quad.tint.a;
    effect.quad = maker_.copies().stencil(effect.quad, Stencil::filled, 0, maker_.list());
    effect.quad.tint = member_.flash->flash * Color{alpha, alpha, alpha, alpha};
    effect.quad = as_light(effect.quad);
    effect.role = Role::team;
    effect.traits = {.glows = effect.traits.glows || member_.flash->flash_glows};
    effects_.push_back(effect);
}

void Retoucher::note_outlined(std::uint32_t note) {
    std::uint32_t& index = outlined_by_note_[note];
    if (index >= outlined_.size() || outlined_[index].note != note) {
        index = static_cast<std::uint32_t>(outlined_.size());
        outlined_.push_back({note, effects_.size(), 0});
    }
    outlined_[index].end = effects_.size() + 1;
}

std::span<EffectQuad> Retoucher::end_object() {
    if (outlined_.empty()) return effects_;
    // A family's outline goes under that of its first member.
    std::ranges::sort(outlined_, [this](const Outlined& a, const Outlined& b) {
        return std::tie(a.first, b.end, retouches_[a.note].key) < std::tie(b.first, a.end, retouches_[b.note].key);
    });
    retouched_.clear();
    auto next = outlined_.begin();
    for (std::size_t at = 0; at < effects_.size(); ++at) {
        for (; next != outlined_.end() && next->first == at; ++next) add_outline(*next);
        retouched_.push_back(effects_[at]);
    }
    return retouched_;
}

std::uint32_t Retoucher::fade_on(std::uint32_t slot) const {
    std::uint32_t outermost = no_index;
    retouches_.for_each_on(slot, [&](std::uint32_t number, bool /*whole*/) {
        if (retouches_[number].opacity < 1) outermost = number;
    });
    return outermost;
}

void Retoucher::add_outline(const Outlined& outlined) {
    const RetouchNotes::Note& note = retouches_[outlined.note];
    const std::span<const EffectQuad> members =
        std::span{effects_}.subspan(outlined.first, outlined.end - outlined.first);
    EffectQuad line{.traits = {.glows = note.outline_glows},
                    .role = Role::team,
                    .height = members[0].height,
                    .fade = fade_on(note.slot())};
    // A member that fades by itself takes its ring along.
    const auto own_fade = [&](const EffectQuad& member) {
        return member.fade != line.fade && member.fade != no_index ? fade_of(member) : white;
    };
    const auto shows = [&](const EffectQuad& member) {
        return has_shape(member) && (member.quad.tint * own_fade(member)).a != 0;
    };
    rings_.clear();
    bool is_opaque = true;
    for (const EffectQuad& member : members) {
        if (!shows(member)) continue;
        line.quad = ring_of(member.quad, note.outline_width, is_opaque);
        line.quad.tint = own_fade(member);
        rings_.push_back(line);
        is_opaque = is_opaque && (member.quad.tint * line.quad.tint).a == 255 &&
                    !ListAccess::has_shader(member.quad, maker_.list());
    }
    // Otherwise a ring would show through a member, or through another ring.
    const bool is_one_ring = rings_.size() == 1 && rings_[0].quad.texture != Quad::solid;
    const bool is_plain = (is_opaque && (note.outline.a == 255 || is_one_ring)) || !can_merge(rings_);
    if (is_plain) {
        for (EffectQuad& ring : rings_) ring.quad.tint = ring.quad.tint * note.outline;
        retouched_.insert(retouched_.end(), rings_.begin(), rings_.end());
        return;
    }
    for (const EffectQuad& member : members) {
        if (!shows(member)) continue;
        EffectQuad& hole = rings_.emplace_back(member);
        hole.quad = maker_.copies().stencil(member.quad, Stencil::body, 0, maker_.list());
        hole.quad.tint = own_fade(member);
        hole.quad.blend = Blend::erase;
    }
    for (const Quad& quad : merge(outline_tiles_, rings_, note.outline, Colors::all)) {
        line.quad = quad;
        retouched_.push_back(line);
    }
}

Quad Retoucher::ring_of(const Quad& body, float width, bool& is_opaque) const {
    if (body.texture == Quad::solid)
        return widened_solid(body, std::clamp(width, 1.F, std::max(FrameCopies::max_widening * zoom_, 1.F)));
    const auto [least, most] = std::minmax({length(body.transform.across), length(body.transform.down)});
    // A line that is thinner than a pixel of the view would have gaps.
    const int widening = std::max({floor_to_int(width / most + 0.5), ceil_to_int(0.999 / least), 1});
    return maker_.copies().stencil(body, Stencil::ring, widening, maker_.list(), &is_opaque);
}

PackedRect Retoucher::bounds_of_all(std::span<const EffectQuad> effects) const {
    PackedRect all = no_pixels;
    for (const EffectQuad& effect : effects) {
        const PackedRect own = bounds_of(effect.quad, maker_.clip());
        if (effect.marker == no_index && !is_empty(own)) all = joined(all, own);
    }
    return all;
}

bool Retoucher::can_merge(std::span<const EffectQuad> effects) {
    const PackedRect all = bounds_of_all(effects);
    const int pages = is_empty(all) ? 0
                                    : all.width() * all.height() /
                                          (OffscreenTiles::page_size.width * OffscreenTiles::page_size.height);
    const bool has_room =
        tiles_.page_count() + outline_tiles_.page_count() + static_cast<std::size_t>(pages) < most_pages;
    ran_out_ = ran_out_ || !has_room;
    // Erasing must reach what lies under the family.
    return has_room &&
           std::ranges::none_of(effects, [](const EffectQuad& effect) { return effect.quad.blend == Blend::erase; });
}

void Retoucher::gather_row(std::span<const EffectQuad> effects, PackedRect row, Colors colors) {
    in_row_.clear();
    for (const EffectQuad& effect : effects) {
        if (effect.marker != no_index || is_empty(bounds_of(effect.quad, row))) continue;
        Quad quad = effect.quad;
        if (colors == Colors::stains) {
            if (quad.blend != Blend::multiply) continue;
            quad.blend = Blend::normal;
        } else if (colors != Colors::all && effect.traits.glows != (colors == Colors::glowing)) {
            if (quad.blend == Blend::additive) continue;
            if (quad.blend == Blend::normal) quad = blackened(quad);
        }
        in_row_.push_back(quad);
    }
    for (const EffectQuad& effect : effects) {
        if (colors == Colors::stains && !in_row_.empty() && effect.marker == no_index &&
            effect.quad.blend == Blend::normal)
            in_row_.push_back(as_eraser(effect.quad));
    }
}

std::span<const Quad> Retoucher::merge(OffscreenTiles& tiles, std::span<const EffectQuad> effects, Color tint,
                                       Colors colors) {
    for (const EffectQuad& effect : effects) tiles.allow(effect.quad);
    const PackedRect all = bounds_of_all(effects);
    merged_.clear();
    for (int top = all.top; top < all.bottom; top += OffscreenTiles::largest.height) {
        const PackedRect row =
            common_part(PackedRect::of({0, top, max_image_side, OffscreenTiles::largest.height}), all);
        gather_row(effects, row, colors);
        for (int left = all.left; !in_row_.empty() && left < all.right; left += OffscreenTiles::largest.width) {
            const OffscreenTile tile =
                tiles.take(common_part(PackedRect::of({left, 0, OffscreenTiles::largest.width, max_image_side}), row));
            for (const Quad& quad : in_row_) {
                if (!is_empty(bounds_of(quad, tile.pixels))) tiles.add(tile, quad);
            }
            merged_.push_back(
                tiles.shown(tile, maker_.list(), tint, colors == Colors::stains ? Blend::multiply : Blend::normal));
        }
    }
    return merged_;
}

}  // namespace tierline::detail
