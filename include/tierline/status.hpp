#pragma once

#include <cstdint>

#include <tierline/detail/api.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

/// The kinds of refusal and failure.
enum class Code : std::uint8_t {
    ok,
    stale,        ///< The task or script has ended, or never existed.
    invalid,      ///< An argument makes no sense: a NaN, a negative time, an unknown layer.
    wrong_type,   ///< The call is for another kind of task.
    id_in_use,    ///< A live task has that ID.
    busy,         ///< Not allowed now: a nested update, a change during a draw, an add during destruction.
    limit,        ///< Past a stated limit.
    not_found,    ///< No such file or name.
    bad_data,     ///< A file breaks its format's rules.
    unsupported,  ///< Valid, but not something that this part can do.
    io,           ///< A file could not be read or written.
};

/// The answer of a call that may be refused, in which case nothing changed. True means done.
/// It may be ignored: a stale handle, the usual refusal, is routine.
class Status {
public:
    /// `reason` is for `message`. It is not copied, so give a literal.
    constexpr Status(Code code = Code::ok, const char* reason = nullptr) : code_(code), reason_(reason) {}

    constexpr explicit operator bool() const { return code_ == Code::ok; }
    [[nodiscard]] constexpr Code code() const { return code_; }
    /// In English, for people: which argument was refused, and why. It is never null, and never freed.
    [[nodiscard]] TIERLINE_API const char* message() const;

    /// Compares the codes.
    friend constexpr bool operator==(Status a, Status b) { return a.code_ == b.code_; }

private:
    Code code_;
    const char* reason_;
};

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
