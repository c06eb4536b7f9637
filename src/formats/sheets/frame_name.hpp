#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace tierline::detail {

using NameSet = std::set<std::string_view>;

/// The parts of the name that Aseprite gave a frame.
struct FrameName {
    std::string title{};
    std::string_view layer{}, tag{};
    std::optional<int> number{};
    /// It has Aseprite's default form. In any other, a tag or a layer is known only by its name, which may mislead.
    bool is_default = false;

    static FrameName parse(std::string_view name, const NameSet& tags, const NameSet& layers);
};

/// Whether it may stand between the parts of a name.
[[nodiscard]] bool is_separator(char character);
[[nodiscard]] bool has_aseprite_extension(std::string_view name);

}  // namespace tierline::detail
