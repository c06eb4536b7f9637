#pragma once

#include <cstdint>

#include <tierline/formats/properties.hpp>

#include "formats/document/document.hpp"

namespace tierline::detail {

/// The custom properties of a Tiled map, layer, tileset, tile or object.
[[nodiscard]] Properties read_tiled_properties(Load& load, Node owner);
/// The same from the hash of values and the hash of types that Tiled's JSON had before 1.2.
[[nodiscard]] Properties read_hashed_properties(Load& load, Node values, Node types);
/// The fields of an LDtk level or entity. Their paths are from the project's file.
[[nodiscard]] Properties read_ldtk_fields(Load& load, Node owner, std::string_view project_file);

/// Adds to `own` what it lacks of `base`.
void inherit(Properties& own, const Properties& base);
/// About the bytes that a copy takes.
[[nodiscard]] std::int64_t weight_of(const Properties& properties);

}  // namespace tierline::detail
