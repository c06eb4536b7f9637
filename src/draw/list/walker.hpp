#pragma once

// How every back end reads a list: first the passes that it needs, then its runs of quads and its markers.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include <tierline/surface.hpp>

#include "draw/list/list_access.hpp"
#include "draw/reference/raster.hpp"

namespace tierline::detail {

/// What a quad is filled with.
enum class Fill : std::uint8_t { nothing, solid, bitmap, target, games_own };

/// Of one of the list's textures. A target must start a shorter chain than the list does. `DrawList::use` sees to that,
/// but a game could make a cycle by assigning one list to another.
inline Fill fill_of(const Texture& texture, const DrawList& list) {
    if (!texture.bitmap.pixels().empty()) return Fill::bitmap;
    if (!texture.pass) return Fill::games_own;
    return ListAccess::depth(texture.pass->list) < ListAccess::depth(list) ? Fill::target : Fill::nothing;
}

inline Fill fill_of(const Quad& quad, const DrawList& list) {
    if (!has_source(quad, list.textures())) return Fill::nothing;
    return quad.texture == Quad::solid ? Fill::solid : fill_of(*list.textures()[quad.texture], list);
}

/// Keeps the latest failure; but `limit` stays, since it asks for another try.
inline void note_failure(Status& status, Status step) {
    if (!step && status != Code::limit) status = step;
}

/// Calls `draw(quads)`, which returns a status, for each run of quads between markers, the first even if it is empty.
/// It reports the markers in between. `quads` are those of the whole list.
template <class Draw>
[[nodiscard]] Status for_each_run(const DrawList& list, std::span<const Quad> quads, const RenderOptions& options,
                                  const Draw& draw) {
    Status status;
    std::size_t done = 0;
    if (options.on_marker) {
        for (const Marker& marker : list.markers()) {
            note_failure(status, draw(quads.subspan(done, marker.quads_before - done)));
            done = marker.quads_before;
            options.on_marker(marker);
        }
    }
    note_failure(status, draw(quads.subspan(done)));
    return status;
}

/// A list whose passes are drawn, with what a back end keeps for its textures.
template <class Copy>
struct ReadyList {
    const DrawList* list = nullptr;
    std::span<Copy* const> copies;  ///< By a quad's `texture`. Only for the fills that the back end keeps.
    Status status;                  ///< Of its passes, also of those that were drawn in earlier frames.
    std::vector<Quad>* buffer = nullptr;

    /// Its instances and plain quads, all as quads. Call it once. Cost: O(instances).
    [[nodiscard]] std::span<const Quad> expand() const { return ListAccess::expand(*list, *buffer); }
    /// As the free function, but it also answers for the passes.
    template <class Draw>
    [[nodiscard]] Status for_each_run(std::span<const Quad> quads, const RenderOptions& options,
                                      const Draw& draw) const {
        Status all = status;
        note_failure(all, detail::for_each_run(*list, quads, options, draw));
        return all;
    }
};

/// Keeps a back end's `Copy` of each revision that lists show, and has each brought up to date once: a target after the
/// targets that it shows. An image has several copies only if one frame showed several of its revisions.
///
/// A `BackEnd` has these members:
///
///     static constexpr bool copies_images;  // If so, it has the first of these. If not, only targets have copies.
///     Status update(const Texture& texture, Copy& copy, std::optional<std::uint64_t> held_revision);
///     Status draw_pass(const Texture& target, Copy& copy, const ReadyList<Copy>& its_list);
///
/// For a target, `update` may itself call `prepare`.
///
/// What throws, or ends in `Code::limit`, is tried again in the next frame.
template <class Copy>
class Walker {
public:
    /// Starts a frame, and calls `drop(copy)` for the copies of dead images.
    template <class Drop>
    void begin(const Drop& drop) {
        ++frame_;
        for (auto entry = kept_.begin(); entry != kept_.end();) {
            const bool dead = entry->second.identity.expired();
            if (dead) drop(entry->second);
            entry = dead ? kept_.erase(entry) : std::next(entry);
        }
    }
    void begin() {
        begin([](const Copy&) {});
    }

    /// The result is valid until the next call of any member.
    template <class BackEnd>
    [[nodiscard]] ReadyList<Copy> prepare(const DrawList& list, BackEnd& back_end) {
        auto& [copies, quads] = levels_[level_++];
        const OnExit leave{[this] { --level_; }};
        std::vector<Quad>* buffer = &quads;
        if (!BackEnd::copies_images && ListAccess::depth(list) == 0) return {&list, {}, {}, buffer};
        const auto textures = list.textures();
        const auto has_copy = [&](const Texture& texture) {
            const Fill fill = fill_of(texture, list);
            return BackEnd::copies_images ? fill != Fill::nothing : fill == Fill::target;
        };
        copies.clear();
        for (const auto& texture : textures) copies.push_back(has_copy(*texture) ? claim(*texture) : nullptr);
        // Only now is it known which copies are free to take a new revision.
        for (std::size_t number = 0; number < textures.size(); ++number) {
            if (copies[number] == nullptr && has_copy(*textures[number])) copies[number] = &take(*textures[number]);
        }
        Status status;
        for (std::size_t number = 0; number < textures.size(); ++number) {
            if (copies[number] == nullptr) continue;
            note_failure(status, bring_up_to_date(*textures[number], static_cast<Kept&>(*copies[number]), back_end));
        }
        return {&list, copies, status, buffer};
    }

    /// The same for one texture. Its copy is valid until the next frame.
    template <class BackEnd>
    [[nodiscard]] std::pair<Copy*, Status> prepare(const Texture& texture, BackEnd& back_end) {
        Kept* kept = claim(texture);
        if (kept == nullptr) kept = &take(texture);
        return {kept, bring_up_to_date(texture, *kept, back_end)};
    }

private:
    struct Kept : Copy {
        std::weak_ptr<const void> identity;
        std::uint64_t meant_for = 0;                 ///< A revision.
        std::optional<std::uint64_t> held;           ///< The revision that it has in full.
        std::uint64_t claimed_in = 0, tried_in = 0;  ///< Frames.
        Status outcome;
    };

    /// The copy that is meant for this very revision, if there is one.
    Kept* claim(const Texture& texture) {
        for (auto [entry, end] = kept_.equal_range(texture.identity.get()); entry != end; ++entry) {
            if (entry->second.meant_for != texture.revision) continue;
            entry->second.claimed_in = frame_;
            return &entry->second;
        }
        return nullptr;
    }

    /// The newest copy that this frame has not claimed, or a new one.
    Kept& take(const Texture& texture) {
        Kept* kept = nullptr;
        for (auto [entry, end] = kept_.equal_range(texture.identity.get()); entry != end; ++entry) {
            Kept& other = entry->second;
            if (other.claimed_in != frame_ && (kept == nullptr || other.held > kept->held)) kept = &other;
        }
        if (kept == nullptr) {
            kept = &kept_.emplace(std::piecewise_construct, std::tuple{texture.identity.get()}, std::tuple{})->second;
            kept->identity = texture.identity;
        }
        kept->meant_for = texture.revision;
        kept->claimed_in = frame_;
        return *kept;
    }

    template <class BackEnd>
    Status bring_up_to_date(const Texture& texture, Kept& kept, BackEnd& back_end) {
        if (kept.held == texture.revision || kept.tried_in == frame_) return kept.outcome;
        kept.tried_in = frame_;
        kept.outcome = fill_copy(texture, kept, std::exchange(kept.held, std::nullopt), back_end);
        if (kept.outcome != Code::limit) kept.held = texture.revision;
        return kept.outcome;
    }

    template <class BackEnd>
    Status fill_copy(const Texture& texture, Copy& copy, [[maybe_unused]] std::optional<std::uint64_t> held,
                     BackEnd& back_end) {
        if constexpr (BackEnd::copies_images) {
            return back_end.update(texture, copy, held);
        } else {
            return back_end.draw_pass(texture, copy, prepare(texture.pass->list, back_end));
        }
    }

    std::uint64_t frame_ = 0;
    /// By the identity's address, which its `weak_ptr` keeps from being used again.
    std::unordered_multimap<const void*, Kept> kept_;
    /// For each list that is under way. Lowering may put one more between two.
    struct Level {
        std::vector<Copy*> copies;
        std::vector<Quad> quads;
    };
    std::array<Level, std::size_t{2} * (max_pass_depth + 1)> levels_;
    std::size_t level_ = 0;
};

}  // namespace tierline::detail
