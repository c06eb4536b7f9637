#pragma once

// What a view between two ticks needs besides the rows' plain motions. A moment is a share of the tick, from 0 to 1.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <tierline/sprite.hpp>

#include "core/paged_array.hpp"
#include "queue/slots.hpp"

namespace tierline::detail {

/// The values that one kind of thing had before each of its changes. A task's changes are a chain, newest first.
template <class T>
class Changes {
public:
    /// The value at a moment is `share` of the way from `before` to `after`.
    struct Found {
        T* before = nullptr;       ///< Null if it has not changed since that moment.
        const T* after = nullptr;  ///< Null for the present value.
        float share = 0;
    };

    /// A gradual change began where the one before it ended. If this throws, nothing has changed.
    void add(std::uint32_t& newest, T before, float moment, bool gradual) {
        if (newest != no_index && all_[newest].moment >= moment) {
            if (gradual || !all_[newest].gradual) return;
            moment = all_[newest].moment;
        }
        all_.push_back({std::move(before), moment, newest, gradual});
        newest = static_cast<std::uint32_t>(all_.size() - 1);
    }

    [[nodiscard]] Found at(std::uint32_t newest, float born, float moment) {
        Found found;
        const Change* next = nullptr;
        for (; newest != no_index && all_[newest].moment > moment; newest = next->earlier) {
            found = {&all_[newest].before, found.before};
            next = &all_[newest];
        }
        const float began = newest != no_index ? all_[newest].moment : born;
        if (next != nullptr && next->gradual && moment > began) found.share = (moment - began) / (next->moment - began);
        return found;
    }

    /// Calls `change(before)` on each of a chain's values.
    template <class Action>
    void change_all(std::uint32_t newest, const Action& change) {
        for (; newest != no_index; newest = all_[newest].earlier) change(all_[newest].before);
    }

    void clear() noexcept { all_.clear(); }
    void trim() noexcept { shrink(all_); }

private:
    struct Change {
        T before;
        float moment;
        std::uint32_t earlier;
        bool gradual;
    };
    std::vector<Change> all_;
};

/// What happened to a scene's tasks during its last tick, for those to which more happened than a plain move.
struct History {
    struct Place {
        TaskId anchor;
        Vec3 at;
    };
    struct Showing {
        Clip clip;
        Duration started;
        Look look;
        Play play;
        std::int16_t pace;
    };
    /// What decides whether it shows, and where in the order.
    struct Standing {
        std::optional<Box> box;
        float depth;
        std::int16_t layer, sub;
        bool own_layer, own_hidden;
        std::uint8_t own_cover;
        bool own_glows;
        std::uint8_t needs;
        friend bool operator==(const Standing&, const Standing&) = default;
    };
    struct Life {
        TaskId task, parent;
        float born = 0, ended = 2;
        std::uint32_t place = no_index, tint = no_index, showing = no_index, standing = no_index;
    };

    /// The task must be `eventful`.
    [[nodiscard]] Life& life_of(std::uint32_t slot) { return lives[life_numbers[slot]]; }

    /// If this throws, nothing has changed.
    Life& open_life(const Slots& slots, std::uint32_t index) {
        Slot& slot = slots[index];
        if (slot.eventful) return life_of(index);
        life_numbers.ensure(index) = static_cast<std::uint32_t>(lives.size());
        lives.push_back({slots.id(index), slots.id(slot.parent)});
        slot.eventful = true;
        return lives.back();
    }

    std::vector<Life> lives;  ///< A task that the game has ended since is still among them.
    PagedArray<std::uint32_t> life_numbers;
    /// The slots of the tasks that ended in the tick, children first. They keep their rows.
    std::vector<std::uint32_t> lingering;
    Changes<Place> places;
    Changes<Color> tints;
    Changes<Showing> showings;
    Changes<Standing> standings;
};

}  // namespace tierline::detail
