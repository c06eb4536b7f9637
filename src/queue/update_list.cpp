#include "queue/update_list.hpp"

namespace tierline::detail {

const Updater UpdateList::no_updater{};

void UpdateList::grow() {
    const bool in_pass = cursor_.current != &no_updater;
    const std::ptrdiff_t current = in_pass ? cursor_.current - updaters_.data() : 0;
    const std::ptrdiff_t last = in_pass ? cursor_.last - updaters_.data() : 0;
    make_room(updaters_, updaters_.size() + 1);
    if (in_pass) cursor_ = {updaters_.data() + current, updaters_.data() + last, cursor_.calls};
}

void UpdateList::sweep() noexcept {
    std::uint32_t kept = 0;
    for (const Updater updater : updaters_) {
        updaters_[kept] = updater;
        kept += static_cast<std::uint32_t>(updater.type != nullptr);
    }
    updaters_.resize(kept);
    for (std::uint32_t rank = 0; rank < kept; ++rank) ranks_[updaters_[rank].id.slot] = rank;
    blanks_ = 0;
}

void UpdateList::trim(const Slots& slots) noexcept {
    sweep();
    shrink(updaters_);
    trim_with(slots, ranks_);
}

}  // namespace tierline::detail
