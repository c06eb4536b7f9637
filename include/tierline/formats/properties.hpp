#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <tierline/detail/api.hpp>

namespace tierline {

struct Property;

/// Tiled's custom properties, or LDtk's fields. A look-up costs O(properties).
struct Properties {
    std::vector<Property> list;

    /// Null if there is none of that name.
    [[nodiscard]] TIERLINE_FORMATS_API const Property* find(std::string_view name) const;
    /// These give `fallback` if the property is missing or holds another kind of value.
    [[nodiscard]] TIERLINE_FORMATS_API bool flag(std::string_view name, bool fallback = false) const;
    [[nodiscard]] TIERLINE_FORMATS_API double number(std::string_view name, double fallback = 0) const;
    [[nodiscard]] TIERLINE_FORMATS_API std::string_view text(std::string_view name,
                                                             std::string_view fallback = {}) const;
};

/// One named value.
struct Property {
    std::string name{};
    /// As the editor names it: "int", "color", "Array<Point>", or the name of a class or enum.
    std::string type{};
    /// A colour is its text, a file its resolved path, and a reference to a Tiled object that object's id.
    std::variant<std::monostate, bool, std::int64_t, double, std::string> value{};
    /// The members of a class, point or reference; or the items of a list, which have no names.
    Properties members{};
};

}  // namespace tierline
