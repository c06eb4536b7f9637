#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tierline/effects.hpp>

#include "formats/document/load.hpp"

namespace tierline::detail {

/// The numbers that a value may be, both ends included.
struct Limits {
    float least = 0, most = 0;
};

inline constexpr Limits any_seconds{0, 3600};

/// Reads one object of a file that a person wrote, where a key that nothing asks for is a mistake.
/// As with a `Node`, a missing value gives the fallback, and a bad one fails the load.
class Fields {
public:
    /// `what` names the object in messages: "a light".
    Fields(Node object, std::string what) : object_(object), what_(std::move(what)) {}

    void rename(std::string what) { what_ = std::move(what); }
    [[nodiscard]] Node object() const { return object_; }

    /// Each of these also makes its key a known one.
    Node find(std::string_view key);
    /// `hint` tells what to write.
    Node require(std::string_view key, std::string_view hint = {});
    [[nodiscard]] std::string_view text(std::string_view key);
    [[nodiscard]] bool flag(std::string_view key, bool fallback = false);
    [[nodiscard]] int integer(std::string_view key, Range range, int fallback);
    [[nodiscard]] float number(std::string_view key, Limits limits, float fallback);
    /// From a number of seconds, up to an hour.
    [[nodiscard]] Duration seconds(std::string_view key, Duration fallback);
    /// From a number, or a list of two.
    [[nodiscard]] Spread spread(std::string_view key, Limits limits, Spread fallback);
    /// From a list of two numbers.
    [[nodiscard]] Vec2 pair(std::string_view key, Limits limits, Vec2 fallback);
    /// From a list of two or three.
    [[nodiscard]] std::optional<Vec3> point(std::string_view key, Limits limits);
    [[nodiscard]] Color color(std::string_view key, Color fallback);
    /// The place of its text among `names`, which are in the order of the enum.
    template <class Enum>
    [[nodiscard]] std::optional<Enum> choice(std::string_view key, std::initializer_list<std::string_view> names) {
        const std::optional<std::size_t> index = index_of(key, names);
        return index ? std::optional{static_cast<Enum>(*index)} : std::nullopt;
    }

    /// Fails at the first key that is unknown or repeated.
    void finish() const;

private:
    [[nodiscard]] std::optional<std::size_t> index_of(std::string_view key, std::span<const std::string_view> names);

    Node object_;
    std::string what_;
    std::vector<std::string_view> known_;
};

/// The texts of a single value, or of the items of a list. An item that is no single value is empty.
[[nodiscard]] std::vector<std::string_view> items_of(Node value);
/// These fail at `member`, and name its key.
[[nodiscard]] float number_in(Node member, std::string_view text, Limits limits);
/// From "#RGB", "#RGBA", "#RRGGBB" or "#RRGGBBAA", as in CSS.
[[nodiscard]] Color color_in(Node member, std::string_view text);

}  // namespace tierline::detail
