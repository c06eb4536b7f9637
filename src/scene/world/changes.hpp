#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "core/memory.hpp"

namespace tierline::detail {

/// The values that one kind of thing had before each of its changes. A task's changes are a chain, newest first.
template <class T>
class Changes {
public:
    /// The value at a moment is `fraction` of the way from `before` to `after`.
    struct Found {
        const T* before = nullptr;  ///< Null if it has not changed since that moment.
        const T* after = nullptr;   ///< Null for the present value.
        float fraction = 0;
    };

    /// A gradual change began where the one before it ended. If this throws, nothing has changed.
    void add(std::uint32_t& newest, T&& before, float moment, bool gradual) {
        if (newest != no_index && all_[newest].moment >= moment) {
            if (gradual || !all_[newest].gradual) return;
            moment = all_[newest].moment;
        }
        all_.push_back({std::move(before), moment, newest, gradual});
        newest = static_cast<std::uint32_t>(all_.size() - 1);
    }

    [[nodiscard]] Found at(std::uint32_t newest, float born, float moment) const {
        Found found;
        const Change* next = nullptr;
        for (; newest != no_index && all_[newest].moment > moment; newest = next->earlier) {
            found = {&all_[newest].before, found.before};
            next = &all_[newest];
        }
        const float began = newest != no_index ? all_[newest].moment : born;
        if (next != nullptr && next->gradual && moment > began)
            found.fraction = (moment - began) / (next->moment - began);
        return found;
    }

    /// Calls `change(before)` on each of a chain's values.
    template <class Action>
    void change_all(std::uint32_t newest, const Action& change) {
        for (; newest != no_index; newest = all_[newest].earlier) change(all_[newest].before);
    }

    [[nodiscard]] bool empty() const { return all_.empty(); }
    void clear() noexcept { all_.clear(); }
    void trim() noexcept {
        if (all_.empty()) all_ = std::vector<Change>{};
    }

private:
    struct Change {
        T before;
        float moment;
        std::uint32_t earlier;
        bool gradual;
    };
    std::vector<Change> all_;
};

}  // namespace tierline::detail
