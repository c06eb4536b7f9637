#include "scene/overlays/retouch_notes.hpp"

#include <ranges>
#include <utility>

namespace tierline::detail {

void RetouchNotes::clear() {
    for (const Note& note : notes_) index_.erase(note.key);
    notes_.clear();
    widest_outline_ = 0;
    families_.clear();
    alone_.clear();
}

void RetouchNotes::add(std::uint32_t slot, const Retouch& retouch, std::uint64_t created, bool glows) {
    const bool outlines = retouch.outline != Color{} && retouch.outline_width > 0;
    const bool fades = retouch.opacity < 1;
    if (retouch.flash == Color{} && !outlines && !fades) return;

    const std::uint64_t key = key_of(slot, retouch.alone);
    std::uint32_t number = index_.find(key);
    if (number == no_index) {
        number = static_cast<std::uint32_t>(notes_.size());
        notes_.push_back({key});
        index_.set(key, number);
    }
    // The tasks of a draw come in no order, so the order of the calls must not matter.
    Note& note = notes_[number];
    const bool is_stronger = std::pair{retouch.flash.a, created} >= std::pair{note.flash.a, note.flashed_by};
    if (retouch.flash != Color{} && is_stronger) {
        note.flash = retouch.flash;
        note.flashed_by = created;
        note.flash_glows = glows;
    }
    if (outlines && created >= note.outlined_by) {
        note.outline = retouch.outline;
        note.outline_width = retouch.outline_width;
        note.outlined_by = created;
        note.outline_glows = glows;
    }
    if (outlines) widest_outline_ = std::max(widest_outline_, retouch.outline_width);
    if (fades) note.opacity *= clamp_fraction(retouch.opacity);

    retouch.alone ? alone_.add(slot) : mark_family(slot);
}

void RetouchNotes::mark_family(std::uint32_t slot) {
    scene_.slots().walk_down(slot, [this](std::uint32_t member) {
        const bool is_new = !families_.has(member);
        families_.add(member);
        return is_new;
    });
}

void RetouchNotes::reach_former_descendants() {
    if (empty() || !instant_.is_past()) return;
    for (const TaskId moved : scene_.history.reparented()) {
        if (instant_.exists(moved)) mark_family(moved.slot);
    }
    for (const std::uint32_t slot : scene_.history.ended() | std::views::reverse) {
        if (instant_.exists(slot) && families_.has(scene_.slots()[slot].parent)) families_.add(slot);
    }
}

float RetouchNotes::opacity_of(std::uint32_t slot) const {
    float opacity = 1;
    for_each_on(slot, [&](std::uint32_t number, bool /*whole*/) { opacity *= notes_[number].opacity; });
    return opacity;
}

}  // namespace tierline::detail
