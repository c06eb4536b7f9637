#pragma once

#include <memory>
#include <utility>

namespace tierline::c {

/// How many of the game's callbacks this thread is in.
inline thread_local int callback_depth = 0;

/// Owns one of the header's `{call, user, release}`. Make it before anything can refuse, so that it is always released.
template <class Raw>
class Callback {
public:
    explicit Callback(Raw raw) noexcept : raw_(raw) {}
    Callback(Callback&& other) noexcept : raw_(std::exchange(other.raw_, {})) {}
    Callback& operator=(Callback&&) = delete;
    ~Callback() {
        if (raw_.release != nullptr) raw_.release(raw_.user);
    }

    explicit operator bool() const { return raw_.call != nullptr; }

    /// Does nothing if it has no function.
    template <class... Arguments>
    auto operator()(Arguments... arguments) const {
        struct Inside {
            Inside() { ++callback_depth; }
            ~Inside() { --callback_depth; }
        } const inside;
        using Answer = decltype(raw_.call(raw_.user, arguments...));
        return raw_.call != nullptr ? raw_.call(raw_.user, arguments...) : Answer();
    }

    /// For a `std::function`, which must be able to copy it.
    [[nodiscard]] std::shared_ptr<const Callback> share() { return std::make_shared<Callback>(std::move(*this)); }

private:
    Raw raw_;
};

}  // namespace tierline::c
