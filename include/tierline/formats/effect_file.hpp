#pragma once

#include <cstddef>
#include <string>

#include <tierline/detail/api.hpp>
#include <tierline/effect.hpp>
#include <tierline/formats/files.hpp>

namespace tierline {

/// The most bytes in one effect file, and the most sheets that it names with the files that it includes.
inline constexpr std::size_t max_effect_file_bytes = std::size_t{1} << 20U;
inline constexpr std::size_t max_effect_sheets = 64;

/// Reads an effect file, with the sheets and effects that it names. docs/effect-files.md describes the format.
/// Effects of one store share a sheet that they name in the same way. The effect keeps `read`, for `reload_effect`.
TIERLINE_FORMATS_API Result<Effect> load_effect(Assets& assets, const std::string& path,
                                                const ReadFile& read = read_file);

/// Loads an effect again if one of its files has changed, and returns whether it did. All its copies then play the new
/// timeline, and those that are playing change to it in their next tick, at their present age. After an error, such as
/// a half-written file, nothing has changed.
///
/// `assets` is the scenes' store. No scene that plays the effect may be in an update or a draw.
/// Cost: reading the files; and after a change, a load and a pass over each scene's tasks.
TIERLINE_FORMATS_API Result<bool> reload_effect(Assets& assets, Effect& effect);

}  // namespace tierline
