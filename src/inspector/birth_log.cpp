#include "inspector/birth_log.hpp"

#include <algorithm>

namespace tierline::inspector {
namespace {

constexpr Duration note_spacing = std::chrono::milliseconds{100};
/// Thinning keeps at most two notes for each 1% of age, which is under 5,000 for the longest life of a scene.
constexpr std::size_t most_notes = 8192;

}  // namespace

void BirthLog::note(Duration now, std::uint64_t created) {
    now_ = now;
    created_ = created;
    if (!notes_.empty() && (created == notes_.back().created || now - notes_.back().time < note_spacing)) return;
    if (notes_.size() == most_notes) thin_out();
    notes_.push_back({now, created});
}

void BirthLog::thin_out() {
    // The tasks of a dropped note pass to the next that is kept, so that one must be near.
    std::size_t kept = 1;
    Duration first_unkept = notes_[1].time;
    for (std::size_t at = 1; at + 1 < notes_.size(); ++at) {
        const Duration next = notes_[at + 1].time;
        if (next - first_unkept <= (now_ - next) / 100) continue;
        notes_[kept++] = notes_[at];
        first_unkept = next;
    }
    notes_[kept++] = notes_.back();
    notes_.resize(kept);
}

BirthLog::Age BirthLog::age_of(std::uint64_t number) const {
    const auto first_with_it = std::ranges::upper_bound(notes_, number, {}, &Note::created);
    if (first_with_it == notes_.end()) return {};
    return {now_ - first_with_it->time, first_with_it == notes_.begin() && first_with_it->time > note_spacing};
}

}  // namespace tierline::inspector
