#include <tierline/formats/properties.hpp>

#include <algorithm>

namespace tierline {
namespace {

template <class T>
const T* value_of(const Property* property) {
    return property != nullptr ? std::get_if<T>(&property->value) : nullptr;
}

}  // namespace

const Property* Properties::find(std::string_view name) const {
    const auto found = std::ranges::find(list, name, &Property::name);
    return found != list.end() ? &*found : nullptr;
}

bool Properties::flag(std::string_view name, bool fallback) const {
    const bool* value = value_of<bool>(find(name));
    return value != nullptr ? *value : fallback;
}

double Properties::number(std::string_view name, double fallback) const {
    const Property* property = find(name);
    if (const auto* whole = value_of<std::int64_t>(property)) return static_cast<double>(*whole);
    const auto* value = value_of<double>(property);
    return value != nullptr ? *value : fallback;
}

std::string_view Properties::text(std::string_view name, std::string_view fallback) const {
    const auto* value = value_of<std::string>(find(name));
    return value != nullptr ? *value : fallback;
}

}  // namespace tierline
