#pragma once

#include <chrono>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tierline/clip.hpp>
#include <tierline/formats/files.hpp>

namespace tierline {

/// The most frames in one sheet, and the most in all its clips together.
inline constexpr std::size_t max_sheet_frames = std::size_t{1} << 19U;

struct SheetFrame {
    std::string name{};
    /// Upright, in an atlas page. Its pivot is the file's, or else the centre of the untrimmed picture.
    Frame frame{};
    Duration duration{};
};

/// An Aseprite tag, or one of TexturePacker's `animations`. It loops or ping-pongs; with a repeat count it is written
/// out that many times, and plays once.
struct SheetClip {
    std::string name{};
    Clip clip{};
};

/// The frames and clips of a sprite sheet, in file order.
struct Sheet {
    std::vector<SheetFrame> frames{};
    std::vector<SheetClip> clips{};
    /// What was in the file but is left out, each with its place.
    std::vector<std::string> warnings{};
    /// The file that it came from, for errors to name.
    std::string path{};

    /// The first frame of that name. Cost: O(frames).
    [[nodiscard]] Result<Frame> frame(std::string_view name) const;
    /// The clip `NAME`, or else one whose facings are the clips `NAME/0`, `NAME/1` and so on.
    /// Where the sheet has them, `NAME.team` and `NAME.shadow` (or `NAME.team/0`...) are its team mask and shadow.
    [[nodiscard]] Result<Clip> clip(std::string_view name, Facings facings = Facings::full) const;
    /// `count` frames from `first` as a clip, for a sheet that names none.
    [[nodiscard]] Result<Clip> sequence(std::size_t first, std::size_t count, Play play = Play::loop) const;
};

struct SheetOptions {
    ReadFile read = read_file;
    /// For frames whose file gives them none.
    Duration frame_duration = std::chrono::milliseconds{100};
};

/// Reads Aseprite's or TexturePacker's JSON, hash or array, with its images and the other files of a multi-pack.
Result<Sheet> load_sheet(Assets& assets, const std::string& path, const SheetOptions& options = {});

/// Frames of one size in rows.
struct SheetGrid {
    Size frame_size{};
    int margin = 0;   ///< Pixels above and to the left of the first frame.
    int spacing = 0;  ///< Pixels between frames.
};

/// Cuts an image into frames named "0", "1" and so on, row by row.
Result<Sheet> load_grid_sheet(Assets& assets, const std::string& image_path, const SheetGrid& grid,
                              const SheetOptions& options = {});

/// Packs loose images into shared pages, as frames named by their paths.
Result<Sheet> load_loose_sheet(Assets& assets, std::span<const std::string> image_paths,
                               const SheetOptions& options = {});

}  // namespace tierline
