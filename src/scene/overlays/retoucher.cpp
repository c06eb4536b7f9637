#include "scene/overlays/retoucher.hpp"

#include <algorithm>
#include <tuple>

#include "draw/reference/pixel_areas.hpp"
#include "draw/reference/raster.hpp"

namespace tierline::detail {
namespace {

bool has_shape(const Ply& ply) {
    return ply.role == Role::body && ply.marker == no_index && ply.quad.blend == Blend::normal;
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
    return quad;
}

}  // namespace

void Retoucher::begin(ScratchTargets& targets, float zoom) {
    zoom_ = zoom;
    patches_.begin(targets, maker_.list(), {});
    outlined_by_note_.resize(retouches_.size());
}

void Retoucher::begin_object() {
    plies_.clear();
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

void Retoucher::add(Ply ply) {
    ply.fade = member_.fade;
    if (member_.tint != white) ply.quad.tint = ply.quad.tint * member_.tint;
    const bool has_colors = ply.quad.blend == Blend::normal || ply.quad.blend == Blend::additive;
    const bool flashes = member_.flash != nullptr && ply.role != Role::shadow && ply.marker == no_index && has_colors;
    if (flashes) {
        const auto rest = static_cast<std::uint8_t>(255 - member_.flash->flash.a);
        ply.quad.tint = ply.quad.tint * Color{rest, rest, rest, 255};
    }
    if (has_shape(ply)) {
        for (const std::uint32_t note : member_outlines_) note_outlined(note);
    }
    plies_.push_back(ply);
    if (!flashes || ply.role != Role::body) return;

    const std::uint8_t alpha = ply.quad.tint.a;
    ply.quad = maker_.copies().stencil(ply.quad, Stencil::filled, 0, maker_.list());
    ply.quad.tint = member_.flash->flash * Color{alpha, alpha, alpha, alpha};
    ply.quad = as_light(ply.quad);
    ply.role = Role::team;
    ply.traits = {.glows = ply.traits.glows || member_.flash->flash_glows};
    plies_.push_back(ply);
}

void Retoucher::note_outlined(std::uint32_t note) {
    std::uint32_t& index = outlined_by_note_[note];
    if (index >= outlined_.size() || outlined_[index].note != note) {
        index = static_cast<std::uint32_t>(outlined_.size());
        outlined_.push_back({note, plies_.size(), 0});
    }
    outlined_[index].end = plies_.size() + 1;
}

std::span<Ply> Retoucher::end_object() {
    if (outlined_.empty()) return plies_;
    // A family's outline goes under that of its first member.
    std::ranges::sort(outlined_, [this](const Outlined& a, const Outlined& b) {
        return std::tie(a.first, b.end, retouches_[a.note].key) < std::tie(b.first, a.end, retouches_[b.note].key);
    });
    retouched_.clear();
    auto next = outlined_.begin();
    for (std::size_t at = 0; at < plies_.size(); ++at) {
        for (; next != outlined_.end() && next->first == at; ++next) add_outline(*next);
        retouched_.push_back(plies_[at]);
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
    const std::span<const Ply> members = std::span{plies_}.subspan(outlined.first, outlined.end - outlined.first);
    Ply line{.traits = {.glows = note.outline_glows},
             .role = Role::team,
             .spared = members[0].spared,
             .fade = fade_on(note.slot())};
    // A member that fades by itself takes its ring along.
    const auto own_fade = [&](const Ply& member) {
        return member.fade != line.fade && member.fade != no_index ? fade_of(member) : white;
    };
    const auto shows = [&](const Ply& member) {
        return has_shape(member) && (member.quad.tint * own_fade(member)).a != 0;
    };
    rings_.clear();
    bool is_opaque = note.outline.a == 255;
    for (const Ply& member : members) {
        if (!shows(member)) continue;
        line.quad = ring_of(member.quad, note.outline_width);
        line.quad.tint = own_fade(member);
        rings_.push_back(line);
        is_opaque = is_opaque && (member.quad.tint * line.quad.tint).a == 255;
    }
    // Otherwise one member's ring would show through another, or through another's ring.
    const bool is_plain = is_opaque || line.fade != no_index || !can_merge(members) || !can_merge(rings_) ||
                          (rings_.size() == 1 && rings_[0].quad.texture != Quad::solid);
    if (is_plain) {
        for (Ply& ring : rings_) ring.quad.tint = ring.quad.tint * note.outline;
        retouched_.insert(retouched_.end(), rings_.begin(), rings_.end());
        return;
    }
    for (const Ply& member : members) {
        if (!shows(member)) continue;
        Ply& hole = rings_.emplace_back(member);
        hole.quad.tint = own_fade(member);
        hole.quad.blend = Blend::erase;
    }
    for (const Quad& quad : merge(rings_, note.outline, Share::all)) {
        line.quad = quad;
        retouched_.push_back(line);
    }
}

Quad Retoucher::ring_of(const Quad& body, float width) const {
    Quad ring;
    if (body.texture == Quad::solid) {
        ring = widened_solid(body, std::min(width, FrameCopies::max_widening * zoom_));
    } else {
        const float scale = std::max(length(body.transform.across), length(body.transform.down));
        ring =
            maker_.copies().stencil(body, Stencil::ring, std::max(floor_to_int(width / scale + 0.5), 1), maker_.list());
    }
    return ring;
}

PackedRect Retoucher::bounds_of_all(std::span<const Ply> plies) const {
    PackedRect all = no_pixels;
    for (const Ply& ply : plies) {
        const PackedRect own = bounds_of(ply.quad, maker_.clip());
        if (ply.marker == no_index && !is_empty(own)) all = joined(all, own);
    }
    return all;
}

bool Retoucher::can_merge(std::span<const Ply> plies) const {
    const auto textures = maker_.list().textures();
    const auto fits = [&](const Ply& ply) {
        // A page that the view shows already can take no target; and the other blends need what lies under the family.
        const bool shows_a_target = ply.quad.texture < textures.size() && textures[ply.quad.texture]->pass;
        return !shows_a_target && (ply.quad.blend == Blend::normal || ply.quad.blend == Blend::additive);
    };
    const PackedRect all = bounds_of_all(plies);
    const int pages =
        is_empty(all) ? 0 : all.width() * all.height() / (Patches::page_size.width * Patches::page_size.height);
    return patches_.page_count() + static_cast<std::size_t>(pages) < most_pages && std::ranges::all_of(plies, fits);
}

void Retoucher::gather_row(std::span<const Ply> plies, PackedRect row, Share share) {
    in_row_.clear();
    for (const Ply& ply : plies) {
        if (ply.marker != no_index || is_empty(bounds_of(ply.quad, row))) continue;
        const bool keeps_colors = share == Share::all || ply.traits.glows == (share == Share::glowing);
        if (ply.quad.blend != Blend::additive) in_row_.push_back(keeps_colors ? ply.quad : blackened(ply.quad));
        if (ply.quad.blend == Blend::additive && keeps_colors) in_row_.push_back(as_light(ply.quad));
    }
}

std::span<const Quad> Retoucher::merge(std::span<const Ply> plies, Color tint, Share share) {
    const PackedRect all = bounds_of_all(plies);
    merged_.clear();
    for (int top = all.top; top < all.bottom; top += Patches::largest.height) {
        const PackedRect row = common_part(PackedRect::of({0, top, max_image_side, Patches::largest.height}), all);
        gather_row(plies, row, share);
        for (int left = all.left; !in_row_.empty() && left < all.right; left += Patches::largest.width) {
            const Patch patch =
                patches_.take(common_part(PackedRect::of({left, 0, Patches::largest.width, max_image_side}), row));
            for (const Quad& quad : in_row_) {
                if (!is_empty(bounds_of(quad, patch.pixels))) patches_.add(patch, quad);
            }
            merged_.push_back(patches_.shown(patch, maker_.list(), tint, Blend::normal));
        }
    }
    return merged_;
}

}  // namespace tierline::detail
