#pragma once

// Turns what a call's body returns or throws into a code and a message.

#include <cstddef>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <tierline/tierline.h>
#include <tierline/result.hpp>

namespace tierline::c {

/// Leaves the call's body. Only this library throws it, and never through the game's code.
[[noreturn]] void refuse(Code code, std::string message);

/// These set the thread's message.
tl_code code_of_refusal(Status status) noexcept;
tl_code code_of_exception() noexcept;

inline tl_code code_of(Status status) noexcept {
    return status ? TL_OK : code_of_refusal(status);
}

inline void require(Status status) {
    if (!status) refuse(status.code(), status.message());
}
inline void require(const Result<void>& result) {
    if (!result) refuse(result.error().code, result.error().message);
}
template <class T>
T value_of(Result<T> result) {
    if (!result) refuse(result.error().code, result.error().message);
    return *std::move(result);
}
/// For a look-up that gives nothing once its task has ended.
template <class T>
T value_of(std::optional<T> found) {
    if (!found) refuse(Code::stale, Status{Code::stale}.message());
    return *std::move(found);
}

/// `body` returns a Status, or nothing.
template <class Body>
tl_code guarded(const Body& body) noexcept {
    try {
        if constexpr (std::is_void_v<decltype(body())>) {
            body();
            return TL_OK;
        } else {
            return code_of(body());
        }
    } catch (...) {
        return code_of_exception();
    }
}

/// `body` returns the value for `out`.
template <class Out, class Body>
tl_code give(Out* out, const Body& body) noexcept {
    Out value{};
    const tl_code code = guarded([&] { value = body(); });
    if (out != nullptr) *out = value;
    return code;
}

const char* keep_text(std::string text);

/// `body` returns a string, which is kept until the thread's next one.
template <class Body>
tl_code give_text(const char** out, const Body& body) noexcept {
    return give(out, [&] { return keep_text(std::string{body()}); });
}

/// The same for a vector.
template <class Item>
std::vector<Item>& kept_items() {
    thread_local std::vector<Item> items;
    return items;
}
template <class Item, class Body>
tl_code give_items(const Item** out, std::size_t* out_count, const Body& body) noexcept {
    const tl_code code = give(out, [&] { return (kept_items<Item>() = body()).data(); });
    if (out_count != nullptr) *out_count = code == TL_OK ? kept_items<Item>().size() : 0;
    return code;
}

}  // namespace tierline::c
