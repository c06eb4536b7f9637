#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include <tierline/result.hpp>

namespace tierline::detail {

/// The regular expressions by which Tiled's worlds find their maps: characters, classes and repeats, with two captures.
///
/// `std::regex` throws at a bad expression, and can take for ever or overflow the stack at a valid one.
class NamePattern {
public:
    static constexpr std::size_t longest_text = 255;
    using Captures = std::array<std::string_view, 2>;

    static Result<NamePattern> parse(std::string_view expression);
    /// The first match anywhere in the name, as Perl would find it. Cost: O(steps × length²) at worst.
    [[nodiscard]] std::optional<Captures> match(std::string_view name) const;

private:
    struct Step {
        std::bitset<256> bytes{};
        std::size_t least = 1, most = 1;
    };
    struct Search;

    std::vector<Step> steps_;
    /// The steps before which the captures open and close.
    std::vector<std::size_t> brackets_;
    bool at_start_ = false, at_end_ = false;
};

}  // namespace tierline::detail
