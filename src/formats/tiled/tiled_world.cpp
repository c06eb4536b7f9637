#include <algorithm>
#include <map>

#include "formats/map/map_builder.hpp"
#include "formats/map/read_properties.hpp"
#include "formats/tiled/name_pattern.hpp"

namespace tierline::detail {
namespace {

struct WorldEntry {
    Node node;
    std::string name;
    Vec2 corner;  ///< In the world's pixels.
};

void add_matching_maps(MapBuilder& builder, Node world, const ListFolder& list, std::vector<WorldEntry>& entries) {
    const std::vector<Node> patterns = world.list("patterns");
    if (patterns.empty() || !world["patterns"].accept(Allowance{64, "patterns"}.spend(std::ssize(patterns)))) return;
    if (!list) {
        world.fail("the world has patterns, and the options hold no lister of folders", Code::invalid);
        return;
    }
    const std::string file = resolve_path("", world.file());
    std::vector<std::string> names = world["patterns"].take(list(file.substr(0, file.rfind('/') + 1)));
    std::ranges::sort(names);
    for (const Node node : patterns) {
        const NamePattern pattern = node.take(NamePattern::compile(node.text("regexp")));
        const Vec2 step = node.vec2("multiplierX", "multiplierY", {1, 1});
        for (const std::string& name : names) {
            if (builder.load.failed()) return;
            const std::optional<NamePattern::Captures> captures = node.take(pattern.match(name));
            if (!captures || !node.accept(builder.objects.spend(1))) continue;
            const auto number = [&](std::size_t axis) {
                return static_cast<float>(
                    std::clamp<double>(parse_number((*captures)[axis]).value_or(0), -largest_number, largest_number));
            };
            entries.push_back({node, name, times({number(0), number(1)}, step) + node.vec2("offsetX", "offsetY")});
        }
    }
}

}  // namespace

void read_tiled_world(MapBuilder& builder, Node world, const MapOptions& options) {
    const std::vector<Node> listed = world.list("maps");
    if (!world.accept(builder.objects.spend(std::ssize(listed)))) return;
    std::vector<WorldEntry> entries;
    entries.reserve(listed.size());
    for (const Node node : listed) entries.push_back({node, std::string{node.text("fileName")}, node.vec2("x", "y")});
    add_matching_maps(builder, world, options.list, entries);
    if (entries.empty()) {
        world.fail("the world has no maps", Code::not_found);
        return;
    }

    // A map may lie in several places.
    std::map<std::string, int> counts;
    for (const WorldEntry& entry : entries) {
        const int count = ++counts[entry.name];
        builder.map.levels.push_back(count == 1 ? entry.name : entry.name + "#" + std::to_string(count));
    }
    const std::vector<std::string>& levels = builder.map.levels;
    auto level =
        static_cast<std::size_t>(options.level.empty() ? 0 : std::ranges::find(levels, options.level) - levels.begin());
    if (level == levels.size()) world.fail(no_such_level(options.level, levels), Code::not_found);
    if (builder.load.failed()) return;
    const auto parse_level = [&] { return builder.load.parse(resolve_path(world.file(), entries[level].name)); };
    Result<Node> parsed = parse_level();
    while (options.level.empty() && parsed.error().code == Code::not_found && level + 1 < levels.size()) {
        entries[level++].node.warn(parsed.error().message);
        parsed = parse_level();
    }
    builder.map.level = levels[level];
    builder.map.world_properties = read_tiled_properties(builder.load, world);
    const WorldEntry& entry = entries[level];
    const Node root = entry.node.take(parsed);
    if (!is_tiled_map(root)) {
        entry.node.fail(quote(entry.name) + " is not a Tiled map");
        return;
    }
    read_tiled_map(builder, root, entry.corner);
}

}  // namespace tierline::detail
