#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string_view>

#include <tierline/result.hpp>

namespace tierline::detail {

/// A regular expression with two captures, by which a Tiled world finds its maps. PCRE2 runs it, as it does in Tiled.
class NamePattern {
public:
    using Captures = std::array<std::string_view, 2>;

    static Result<NamePattern> compile(std::string_view expression);
    /// The first match anywhere in the name. Refuses a search that takes too many steps.
    [[nodiscard]] Result<std::optional<Captures>> match(std::string_view name) const;

private:
    struct Compiled;
    std::shared_ptr<Compiled> compiled_;
};

}  // namespace tierline::detail
