#include "formats/map/read_properties.hpp"

#include <charconv>
#include <map>

#include "formats/document/load.hpp"

namespace tierline::detail {
namespace {

using PropertyValue = decltype(Property::value);

/// Text that is no number stays text, so that nothing of the author's is lost.
PropertyValue number_value(std::string_view text, bool fractional) {
    std::int64_t whole = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), whole);
    if (!fractional && error == std::errc{} && end == text.data() + text.size()) return whole;
    if (const std::optional<double> number = parse_number(text)) return *number;
    return std::string{text};
}

/// Reads the values of one owner.
struct ValueReader {
    Load& load;
    Node owner;
    std::string_view paths_from;
    /// Tiled stores each item of a list with its type, inside a class too.
    bool has_typed_items = false;

    /// Paths grow when they are resolved, and numbers in a list are not nodes, so the file's size is no bound.
    bool add(Properties& to, Property property) const {
        const auto* text = std::get_if<std::string>(&property.value);
        const std::size_t bytes = sizeof(Property) + property.type.size() + (text != nullptr ? text->size() : 0);
        if (!owner.accept(load.data.spend(static_cast<std::int64_t>(bytes)))) return false;
        to.list.push_back(std::move(property));
        return true;
    }

    [[nodiscard]] PropertyValue scalar(std::string_view type, NodeKind kind, std::string_view text) const {
        constexpr std::size_t longest_path = 4096;
        if (kind == NodeKind::null) return {};
        if (kind == NodeKind::flag || type == "bool") return text == "true" || text == "1";
        if (type == "float" || type == "Float") return number_value(text, true);
        if (kind == NodeKind::number || type == "int" || type == "object") return number_value(text, false);
        const bool is_path = (type == "file" || type == "FilePath") && !text.empty() && text.size() <= longest_path &&
                             text.find("://") == std::string_view::npos;
        return is_path ? resolve_path(paths_from, text) : std::string{text};
    }

    /// A JSON value of any shape.
    [[nodiscard]] Property plain(std::string_view name, std::string_view type, Node value) const {
        Property property{std::string{name}, std::string{type}};
        if (value.kind() != NodeKind::array && value.kind() != NodeKind::object) {
            property.value = scalar(type, value.kind(), value.text());
            return property;
        }
        if (has_typed_items && value.kind() == NodeKind::array && value.text().empty()) {
            property.type = "list";
            for (const Node item : value.children()) {
                if (!add(property.members, item["type"] ? tiled(item) : plain("", "", item))) break;
            }
            return property;
        }
        const std::string_view array = "Array<";
        const std::string_view item_type = type.starts_with(array) && type.ends_with('>')
                                               ? type.substr(array.size(), type.size() - array.size() - 1)
                                               : "";
        for (std::string_view numbers = value.text(); !numbers.empty() && !load.failed();) {
            add(property.members,
                {"", std::string{item_type}, scalar(item_type, NodeKind::number, take_item(numbers))});
        }
        for (const Node member : value.children()) {
            if (!add(property.members, plain(member.name(), item_type, member))) break;
        }
        return property;
    }

    /// A property of Tiled, or an item of one that is a list.
    [[nodiscard]] Property tiled(Node node) const {
        const std::string_view type = node.text("type", "string");
        const Node value = node["value"];
        Property property{std::string{node.text("name")}};
        if (type == "list") {
            for (const Node item : node.list("item", "value")) add(property.members, tiled(item));
        } else if (!node.is_xml()) {
            property = plain(property.name, type, value);
        } else if (type == "class") {
            property.members = read_tiled_properties(load, node);
        } else {
            property.value = scalar(type, NodeKind::text, value ? value.text() : node.text());
        }
        property.type = node.text("propertytype", type);
        return property;
    }
};

}  // namespace

Properties read_tiled_properties(Load& load, Node owner) {
    const Node holder = owner["properties"];
    if (!owner.is_xml() && holder.kind() == NodeKind::object) {
        return read_hashed_properties(load, holder, owner["propertytypes"]);
    }
    Properties properties;
    const ValueReader reader{load, owner, owner.file(), true};
    for (const Node node : (owner.is_xml() ? holder : owner).list("property", "properties")) {
        if (!reader.add(properties, reader.tiled(node))) break;
    }
    return properties;
}

Properties read_hashed_properties(Load& load, Node values, Node types) {
    std::map<std::string_view, std::string_view> type_of;
    for (const Node type : types.children()) type_of.emplace(type.name(), type.text());
    Properties properties;
    const ValueReader reader{load, values, values.file()};
    for (const Node value : values.children()) {
        if (!reader.add(properties, reader.plain(value.name(), type_of[value.name()], value))) break;
    }
    return properties;
}

Properties read_ldtk_fields(Load& load, Node owner, std::string_view project_file) {
    Properties properties;
    const ValueReader reader{load, owner, project_file};
    for (const Node field : owner.list("fieldInstances")) {
        if (!reader.add(properties, reader.plain(field.text("__identifier"), field.text("__type"), field["__value"])))
            break;
    }
    return properties;
}

void inherit(Properties& own, const Properties& base) {
    if (base.list.empty()) return;
    // No move may invalidate the names.
    own.list.reserve(own.list.size() + base.list.size());
    std::map<std::string_view, Property*> by_name;
    for (Property& property : own.list) by_name.emplace(property.name, &property);
    for (const Property& property : base.list) {
        const auto found = by_name.find(property.name);
        if (found == by_name.end()) {
            own.list.push_back(property);
        } else if (found->second->type == property.type && property.type != "list") {
            inherit(found->second->members, property.members);
        }
    }
}

std::int64_t weight_of(const Properties& properties) {
    std::int64_t bytes = 0;
    for (const Property& property : properties.list) {
        const auto* text = std::get_if<std::string>(&property.value);
        bytes += std::int64_t{sizeof(Property)} + std::ssize(property.name) + std::ssize(property.type) +
                 (text != nullptr ? std::ssize(*text) : 0) + weight_of(property.members);
    }
    return bytes;
}

}  // namespace tierline::detail
