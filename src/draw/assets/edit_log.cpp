#include "draw/assets/edit_log.hpp"

#include <vector>

namespace tierline::detail {

IntRect box_around(IntRect a, IntRect b) {
    const int left = std::min(a.x, b.x);
    const int top = std::min(a.y, b.y);
    return {left, top, std::max(a.x + a.width, b.x + b.width) - left, std::max(a.y + a.height, b.y + b.height) - top};
}

void log_edit(Texture& texture, IntRect area, std::uint64_t last_used) {
    using Edit = EditLog::Edit;
    EditLog& log = texture.edit_log;
    if (area.empty()) return;
    if (area == whole_of(texture.size)) {
        log.from = texture.revision;
        log.edits.clear();
        return;
    }
    std::erase_if(log.edits, [&](const Edit& edit) { return intersection(edit.area, area) == edit.area; });
    const auto unseen = std::ranges::upper_bound(log.edits, last_used, {}, &Edit::revision);
    if (static_cast<std::size_t>(log.edits.end() - unseen) >= most_unseen_edits) {
        const auto growth = [&](const Edit& edit) {
            return pixels_in(box_around(edit.area, area)) - pixels_in(edit.area);
        };
        const auto closest = std::ranges::min_element(unseen, log.edits.end(), {}, growth);
        area = box_around(closest->area, area);
        log.edits.erase(closest);
    }
    if (log.edits.size() == most_logged_edits) {
        log.from = log.edits.front().revision;
        log.edits.erase(log.edits.begin());
    }
    log.edits.push_back({texture.revision, area});
}

}  // namespace tierline::detail
