#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>
#include <vector>

namespace tierline::detail {

/// The index that names nothing.
inline constexpr std::uint32_t no_index = 0xFFFFFFFF;

inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

/// Makes room for `count` elements in all, with amortised growth, so that adding them cannot throw.
template <class T>
void make_room(std::vector<T>& items, std::size_t count) {
    if (count > items.capacity()) items.reserve(std::max(count, items.capacity() + items.capacity() / 2 + 8));
}

/// Grows scratch space to at least `count` elements; it never shrinks, so it is never filled again.
template <class T>
T* scratch(std::vector<T>& items, std::size_t count) {
    if (count > items.size()) items.resize(count + count / 4);
    return items.data();
}

/// Runs an action that changes nothing if it runs out of memory, and returns whether it did not.
template <class Action>
bool has_memory_for(const Action& action) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        action();
    } catch (const std::bad_alloc&) {
        return false;
    }
#else
    action();
#endif
    return true;
}

/// Runs an action when its scope ends, unless dismissed.
template <class Action>
class OnExit {
public:
    explicit OnExit(Action action) : action_(std::move(action)) {}
    OnExit(const OnExit&) = delete;
    OnExit& operator=(const OnExit&) = delete;
    ~OnExit() {
        if (armed_) action_();
    }
    void dismiss() { armed_ = false; }

private:
    Action action_;
    bool armed_ = true;
};

}  // namespace tierline::detail
