#pragma once

// Aseprite's JSON lists each tag by the frame numbers of its own sprite, whichever frames the sheet holds. Only the
// frames' names tell what those are: by default "TITLE (LAYER) #TAG NUMBER.aseprite", with the parts that apply.

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/images/aseprite_file.hpp"

namespace tierline::detail {

/// Where one frame of an export came from.
struct ExportedFrame {
    std::size_t sprite = 0;
    int number = 0;                    ///< In its sprite.
    std::optional<std::size_t> tag{};  ///< If its name has one.
    std::string_view layer{};          ///< Empty unless the export is split by layer.
    std::size_t layer_repeat = 0;      ///< How many layers of that name came before.
};

struct ExportLayout {
    std::vector<ExportedFrame> frames;
    std::vector<std::string> titles;  ///< Of the sprites.
    std::vector<std::size_t> sprite_of_tag;
    /// By tag, where the file does not say which of several sprites has it.
    std::map<std::size_t, std::vector<std::size_t>> possible_sprites{};
    /// If not, the names told nothing, and the frames are counted in the file's order.
    bool follows_names = false;
    /// What had to be guessed.
    std::vector<std::string> warnings;
};

/// One sprite, with all its frames in order.
[[nodiscard]] ExportLayout plain_export(std::size_t frame_count, std::size_t tag_count);
/// The result points into the names.
[[nodiscard]] ExportLayout read_export_names(std::span<const std::string_view> frames,
                                             std::span<const AsepriteTag> tags,
                                             std::span<const std::string_view> layers);

}  // namespace tierline::detail
