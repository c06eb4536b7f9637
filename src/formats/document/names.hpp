#pragma once

// The parts of the names that files and frames have.

#include <algorithm>
#include <string_view>

namespace tierline::detail {

/// The last part of a path, with either kind of slash.
struct FileName {
    std::string_view stem;
    std::string_view extension;  ///< With its dot.

    [[nodiscard]] static FileName of(std::string_view path) {
        const std::string_view name = path.substr(path.find_last_of("/\\") + 1);
        const std::size_t dot = std::min(name.rfind('.'), name.size());
        return {name.substr(0, dot), name.substr(dot)};
    }
};

/// A name such as "walk_07".
struct NumberedName {
    std::string_view base;    ///< "walk"
    std::string_view ending;  ///< "_07"
    std::string_view digits;  ///< "07". With none, the base is the whole name.

    [[nodiscard]] static NumberedName of(std::string_view name) {
        const std::size_t digits = name.find_last_not_of("0123456789") + 1;
        const std::size_t ending = digits < name.size() ? name.substr(0, digits).find_last_not_of(" _-./") + 1 : digits;
        return {name.substr(0, ending), name.substr(ending), name.substr(digits)};
    }
};

}  // namespace tierline::detail
