#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <new>
#include <span>
#include <utility>
#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/detail/prefetch.hpp>

namespace tierline::detail {

/// The index that names nothing.
inline constexpr std::uint32_t no_index = 0xFFFFFFFF;

inline constexpr std::size_t huge_page = std::size_t{1} << 21U;

/// A hint for memory that is not yet touched and will be read in no order. With small pages, finding where an address
/// lies costs more there than reading it.
TIERLINE_API void prefer_huge_pages(void* memory, std::size_t size) noexcept;

inline void prefetch_all(const void* memory, std::size_t size) {
    for (std::size_t at = 0; at < size; at += 64) prefetch(static_cast<const std::byte*>(memory) + at);
}

/// As `reserve`, with that hint.
template <class T>
void reserve_in_bulk(std::vector<T>& items, std::size_t count) {
    std::vector<T> larger;
    larger.reserve(count);
    prefer_huge_pages(static_cast<void*>(larger.data()), std::span{larger.data(), count}.size_bytes());
    larger.assign(std::make_move_iterator(items.begin()), std::make_move_iterator(items.end()));
    items.swap(larger);
}

/// Makes room for `count` elements in all, with amortised growth, so that adding them cannot throw.
template <class T>
void make_room(std::vector<T>& items, std::size_t count) {
    if (count > items.capacity()) reserve_in_bulk(items, std::max(count, items.capacity() + items.capacity() / 2 + 8));
}

/// Grows scratch space to at least `count` elements; it never shrinks, so it is never filled again.
template <class T>
T* scratch(std::vector<T>& items, std::size_t count) {
    if (count > items.size()) {
        make_room(items, count + count / 4);
        items.resize(items.capacity());
    }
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

/// Gives back a vector's spare room, unless there is no memory for the copy.
template <class T>
void shrink(std::vector<T>& items) noexcept {
    has_memory_for([&] { reserve_in_bulk(items, items.size()); });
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
