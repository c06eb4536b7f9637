#pragma once

#include <optional>
#include <string>
#include <utility>

#include <tierline/detail/api.hpp>
#include <tierline/status.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

/// Why something could not be made or loaded.
struct Error {
    Code code = Code::bad_data;
    /// For people, in UTF-8: the file, the place and the cause, as far as they apply.
    std::string message;
};

namespace detail {
[[noreturn]] TIERLINE_API void abort_with(const Error& error);
}

/// A value, or the error that took its place.
template <class T>
class [[nodiscard]] Result {
public:
    Result(const T& value) : value_(value) {}
    Result(T&& value) : value_(std::move(value)) {}
    Result(Error error) : error_(std::move(error)) {}

    /// Whether there is a value.
    explicit operator bool() const { return value_.has_value(); }

    /// The value. Without one, these print the error and abort.
    T& operator*() & { return *operator->(); }
    const T& operator*() const& { return *operator->(); }
    T operator*() && { return std::move(*operator->()); }
    T* operator->() {
        if (!value_) detail::abort_with(error_);
        return &*value_;
    }
    const T* operator->() const {
        if (!value_) detail::abort_with(error_);
        return &*value_;
    }

    /// Its code is `ok` if there is a value.
    [[nodiscard]] const Error& error() const { return error_; }

private:
    std::optional<T> value_;
    Error error_{Code::ok, {}};
};

/// Success, or an error.
template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    /// Success, or an error with the status's message.
    Result(Status status) : error_{status.code(), status ? "" : status.message()} {}
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return error_.code == Code::ok; }
    [[nodiscard]] const Error& error() const { return error_; }

private:
    Error error_{Code::ok, {}};
};

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
