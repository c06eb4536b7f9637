#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/map/map_builder.hpp"

namespace tierline::detail {

inline constexpr Range any_gid{0, 0xFFFFFFFF};

/// How a tileset places its tiles as objects.
struct TilesetRules {
    Vec2 offset{};
    /// The point of the picture that is an object's anchor, as shares of its size.
    Vec2 alignment{};
    bool keep_aspect = false;
    /// Why all its tiles are missing, or single ones by their ids. It is an error only for a map that shows them.
    std::optional<Error> lost{};
    std::map<std::uint32_t, Error> lost_tiles{};

    [[nodiscard]] const Error* why_lost(std::uint32_t id) const;

    /// How much a picture is scaled to fill a box.
    [[nodiscard]] Vec2 scale(Size picture, Vec2 box) const;
};

/// Reads a Tiled map's tilesets into its builder, and tells which tile a gid means.
class TiledTilesets {
public:
    /// The builder's map must have its grid.
    TiledTilesets(MapBuilder& builder, Node map);

    /// Index 0 if no tileset has it.
    [[nodiscard]] TileRef tile_of(std::uint32_t gid) const {
        const std::uint32_t plain = gid & TileRef::max_index;
        return with_flags(plain < by_gid_.size() ? by_gid_[plain] : search(plain), gid);
    }
    /// For a gid of a template, which names its own tileset. That joins the map's, if it is not among them.
    [[nodiscard]] TileRef tile_of(std::uint32_t gid, Node tileset);

    /// Fails the load if the gid's tile is in a file that is missing.
    void fail_if_lost(std::uint32_t gid) const;
    void fail_if_any_lost() const;

    [[nodiscard]] const TilesetRules& rules(std::size_t tileset) const { return rules_[tileset]; }

private:
    [[nodiscard]] TileRef with_flags(std::uint32_t index, std::uint32_t gid) const {
        if (index == 0) return {};
        return {.index = index & TileRef::max_index,
                .turn_120 = hexagonal_ && (gid >> 28U & 1U) != 0,
                .transpose = (gid >> 29U & 1U) != 0,
                .mirror_y = (gid >> 30U & 1U) != 0,
                .mirror_x = (gid >> 31U) != 0};
    }
    [[nodiscard]] std::uint32_t search(std::uint32_t plain_gid) const;
    /// Reads an embedded or external tileset, and returns its number.
    std::size_t add(Node reference);

    MapBuilder& builder_;
    bool hexagonal_;
    std::vector<TilesetRules> rules_;
    std::map<std::uint32_t, std::size_t> by_first_gid_;
    std::map<std::string, std::size_t> by_path_;
    /// The tile of each low gid, so that a cell costs no search.
    std::vector<std::uint32_t> by_gid_;
};

/// The image of a tileset, tile or image layer, with its colour key; nothing if it names none, or after an error.
/// With `lost`, a missing file is only a warning, and its error goes there.
[[nodiscard]] std::optional<Cut> read_tiled_image(MapBuilder& builder, Node owner,
                                                  std::optional<Error>* lost = nullptr);

/// What the properties `tierline.sort_point` and `tierline.box` say. A bad one is a warning at `node`.
struct SortProperties {
    std::optional<Vec2> point{};
    std::optional<Box> box{};
};
[[nodiscard]] SortProperties read_sort_properties(Node node, const Properties& properties);

}  // namespace tierline::detail
