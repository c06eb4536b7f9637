#include "scene/frame/ply_writer.hpp"

#include <algorithm>

#include "draw/list/list_access.hpp"
#include "draw/reference/pixel_areas.hpp"
#include "draw/reference/raster.hpp"
#include "scene/fog/fog_access.hpp"

namespace tierline::detail {
namespace {

/// What is left of its task's traits for one of its quads.
Traits narrowed(Traits traits, const Quad& quad, Role role) {
    if (role != Role::body || quad.blend != Blend::normal) traits.kind = Traits::Kind::plain;
    if (role == Role::shadow || (quad.blend != Blend::normal && quad.blend != Blend::additive)) traits.glows = false;
    return traits;
}

}  // namespace

void PlyWriter::begin(ScratchTargets& targets) {
    retoucher_.begin(targets);
    replay_.begin(targets);
    heeded_ = 0;
    skip();
}

bool PlyWriter::is_needed_for(const LayerItems& items) const {
    if ((items.cover_and_glow() & heeded_) != 0) return true;
    const RetouchNotes& retouches = stage_.retouches();
    return !retouches.empty() &&
           std::ranges::any_of(items.items(), [&](const Item& item) { return retouches.touch(item.slot); });
}

void PlyWriter::catch_up(Traits::Kind kind) {
    if (replay_.is_recording()) replay_.record(list().quads().subspan(seen_), {kind});
    skip();
}

void PlyWriter::open_hole(PackedRect pixels) {
    catch_up();
    std::vector<Quad>& quads = ListAccess::quads(list());
    holes_.open(pixels, quads);
    // The rest of the shade comes after the light, so this part's colour must not be darkened either.
    const FogOptions& fog = FogAccess::options(*stage_.maker().viewing().view->fog);
    const bool has_color = fog.unseen * black != fog.unseen || fog.remembered * black != fog.remembered;
    record({.kind = Traits::Kind::shade, .glows = has_color && (heeded_ & RowTag::glows) != 0}, white);
}

Traits PlyWriter::traits_of(const Item& item, const Ink& ink) const {
    const unsigned facts = item.cover_and_glow() & heeded_;
    Traits traits{.glows = (facts & RowTag::glows) != 0};
    if ((facts & RowTag::hides) != 0) traits.kind = Traits::Kind::hider;
    if ((facts & RowTag::shows_through) == 0) return traits;

    traits.kind = Traits::Kind::see_through;
    traits.team = stage_.scene().team_of(item.slot);
    // A task with its own `draw` tells its team only by its masks.
    for (std::uint32_t quad = ink.staged.first_quad;
         !ink.is_spot() && traits.team == Color{} && quad < ink.staged.end_quad; ++quad) {
        if (stage_.role_of(quad) == Role::team) traits.team = stage_.quads()[quad].tint;
    }
    if (traits.team == Color{}) traits.team = white;
    traits.team.a = 255;
    return traits;
}

template <class Take>
void PlyWriter::for_each_ply(const LayerItems& items, const Piece& piece, std::size_t& shown, const Take& take) const {
    const Item& item = items.items()[piece.index];
    const Ink& ink = items.inks()[piece.index];
    const Traits traits = traits_of(item, ink);
    const bool spared = item.over_shade != 0;
    if (ink.is_spot()) {
        const Point pixel = stage_.maker().viewing().lens.to_pixel({ink.spot.at.x, ink.spot.at.y});
        const Stamps::Picture* picture = stage_.stamps().pictures() + (ink.spot.marked_stamp - Spot::mark);
        bool shows = false;
        do {
            const Point corner = picture->corner_for(pixel);
            Quad quad = picture->quad;
            quad.transform.x = corner.x;
            quad.transform.y = corner.y;
            quad.tint = quad.tint * ink.spot.tint;
            if (!picture->shows_from(corner) || quad.tint == Color{}) continue;
            take(Ply{quad, narrowed(traits, quad, picture->role), picture->role, spared});
            shows = true;
        } while (!picture++->is_last);
        shown += shows ? 1 : 0;
        return;
    }
    const Staged& run = ink.staged;
    std::uint32_t marker = piece.leftmost ? run.first_marker : run.end_marker;
    for (std::uint32_t at = run.first_quad; at <= run.end_quad; ++at) {
        for (; marker < run.end_marker && stage_.markers()[marker].quads_before <= at; ++marker)
            take(Ply{.spared = spared, .marker = marker});
        if (at == run.end_quad) break;
        const Quad quad = piece.cut(stage_.quads()[at]);
        const Role role = stage_.role_of(at);
        if (!is_empty(quad.clip)) take(Ply{quad, narrowed(traits, quad, role), role, spared});
    }
}

std::size_t PlyWriter::write(const LayerItems& items, std::span<const Piece> pieces, std::size_t& shown) {
    catch_up();
    const Piece& first = pieces[0];
    const Item& item = items.items()[first.index];
    if (!stage_.retouches().touch(item.slot) && item.over_shade == 0) {
        for_each_ply(items, first, shown, [this](const Ply& ply) { put(ply); });
        return 1;
    }
    retoucher_.begin_object();
    std::size_t count = 0;
    for (const Piece& piece : pieces) {
        const Item& member = items.items()[piece.index];
        const bool goes_on = member.is_one_object_with(item) && piece.left == first.left &&
                             piece.right == first.right && stage_.retouches().touch(member.slot);
        if (count != 0 && !goes_on) break;
        retoucher_.begin_member(member.slot);
        for_each_ply(items, piece, shown, [this](const Ply& ply) { retoucher_.add(ply); });
        ++count;
    }
    write_retouched(retoucher_.end_object());
    return count;
}

void PlyWriter::write_retouched(std::span<Ply> plies) {
    PackedRect hole = no_pixels;
    for (Ply& ply : plies) {
        ply.traits.glows = ply.traits.glows && (heeded_ & RowTag::glows) != 0;
        if (!ply.spared || ply.marker != no_index) continue;
        if (const PackedRect own = bounds_of(ply.quad, stage_.maker().viewing().clip); !is_empty(own))
            hole = joined(hole, own);
    }
    if (!is_empty(hole)) open_hole(hole);
    while (!plies.empty()) {
        const auto end = std::ranges::find_if(plies, [&](const Ply& ply) { return ply.fade != plies[0].fade; });
        const std::span<Ply> run{plies.begin(), end};
        plies = plies.subspan(run.size());
        const Color fade = run[0].fade != no_index ? retoucher_.fade_of(run[0]) : white;
        if (fade != white && fade != Color{} && run.size() > 1 && retoucher_.can_merge(run)) {
            write_as_one(run);
            continue;
        }
        for (Ply& ply : run) {
            if (fade != white) ply.quad.tint = ply.quad.tint * fade;
            put(ply);
        }
    }
}

void PlyWriter::write_as_one(std::span<Ply> plies) {
    const Color fade = retoucher_.fade_of(plies[0]);
    const bool spared = std::ranges::all_of(plies, &Ply::spared);
    const bool glows = std::ranges::any_of(plies, [](const Ply& ply) { return ply.traits.glows; });
    std::vector<Quad>& quads = ListAccess::quads(list());
    const auto append_merged = [&](Retoucher::Share share) {
        const std::span<const Quad> merged = retoucher_.merge(plies, fade, share);
        quads.insert(quads.end(), merged.begin(), merged.end());
        if (!spared) holes_.darken_inside(quads, seen_);
    };
    // These go through the list only to be recorded.
    const std::size_t size = quads.size();
    for (Ply ply : plies) {
        if (ply.marker != no_index || (glows && ply.traits.kind == Traits::Kind::plain)) continue;
        ply.quad.tint = ply.quad.tint * fade;
        ply.traits.glows = false;
        put(ply);
    }
    if (glows) {
        append_merged(Retoucher::Share::glowing);
        record({.glows = true}, fade);
    }
    quads.resize(size);
    skip();

    append_merged(Retoucher::Share::lit);
    skip();
    for (const Ply& ply : plies) {
        if (ply.marker != no_index) put(ply);
    }
}

void PlyWriter::put(const Ply& ply) {
    if (ply.marker != no_index) {
        list().add(stage_.markers()[ply.marker]);
        return;
    }
    if (ply.quad.tint == Color{}) return;
    std::vector<Quad>& quads = ListAccess::quads(list());
    quads.push_back(ply.quad);
    if (!ply.spared && !holes_.empty()) holes_.darken_inside(quads, seen_);
    record(ply.traits, ply.quad.tint);
}

void PlyWriter::record(const Traits& traits, Color tint) {
    std::vector<Quad>& quads = ListAccess::quads(list());
    const std::span added = std::span{quads}.subspan(seen_);
    const auto brightness = [](Color color) { return static_cast<float>(std::max({color.r, color.g, color.b})); };
    for (Quad& quad : added) {
        Traits own = traits;
        // A hole's shade has darkened it, and so must hide its silhouette as much.
        if (traits.kind == Traits::Kind::see_through && quad.tint != tint)
            own.team = own.team.faded(brightness(quad.tint) / brightness(tint));
        replay_.record({&quad, 1}, own);
    }
    if (traits.glows && !added.empty() && added[0].blend == Blend::additive) {
        quads.resize(seen_);
    } else if (traits.glows) {
        std::ranges::transform(added, added.begin(), blackened);
    }
    skip();
}

}  // namespace tierline::detail
