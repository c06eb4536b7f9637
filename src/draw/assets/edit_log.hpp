#pragma once

// Which pixels differ between two revisions of an image.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <tierline/detail/api.hpp>
#include <tierline/image.hpp>

namespace tierline::detail {

inline constexpr std::size_t most_logged_edits = 32;
/// Between two draws. Further edits are joined to these, so that they do not push the last draw out of the log.
inline constexpr std::size_t most_unseen_edits = 8;

inline IntRect whole_of(Size size) {
    return {0, 0, size.width, size.height};
}

inline std::int64_t pixels_in(IntRect area) {
    return std::int64_t{area.width} * area.height;
}

/// The smallest area that holds both. They must lie inside an image.
[[nodiscard]] TIERLINE_API IntRect box_around(IntRect a, IntRect b);

/// Notes that the texture's revision changed an area inside it. `last_used` is the last revision that a list took.
/// Unless the area is the whole image, the log must have room for `most_logged_edits`.
void log_edit(Texture& texture, IntRect area, std::uint64_t last_used);

/// Calls `visit(area)` for some areas that hold all that differs from the revision `held`, which may be none.
/// Together they have no more pixels than the image.
template <class Visit>
void for_each_change(const Texture& texture, std::optional<std::uint64_t> held, const Visit& visit) {
    const EditLog& log = texture.edit_log;
    if (!held || *held < log.from || *held > texture.revision) {
        visit(whole_of(texture.size));
        return;
    }
    const std::span edits{std::ranges::upper_bound(log.edits, *held, {}, &EditLog::Edit::revision), log.edits.end()};
    if (edits.empty()) return;
    IntRect box = edits.front().area;
    std::int64_t pixels = 0;
    for (const EditLog::Edit& edit : edits) {
        box = box_around(box, edit.area);
        pixels += pixels_in(edit.area);
    }
    if (pixels >= pixels_in(box)) {
        visit(box);
    } else {
        for (const EditLog::Edit& edit : edits) visit(edit.area);
    }
}

}  // namespace tierline::detail
