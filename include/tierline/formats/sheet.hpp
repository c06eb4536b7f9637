#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tierline/clip.hpp>
#include <tierline/detail/api.hpp>
#include <tierline/formats/files.hpp>

namespace tierline {

namespace detail {
class SheetSource;
}

/// The most frames in one sheet, and the most in all its clips together.
inline constexpr std::size_t max_sheet_frames = std::size_t{1} << 19U;

struct SheetFrame {
    std::string name{};
    /// Upright, in an atlas page. Its pivot is the file's, or else the centre of the untrimmed picture.
    Frame frame{};
    Duration duration{};
    /// Empty unless `SheetOptions` asks for them. The sheet's clips have them, and the marks and points too.
    Frame team_mask{}, shadow{};
    /// The user data of Aseprite's cels.
    std::vector<std::string> marks{};
    /// Aseprite's slices: each one's pivot, or else its centre.
    std::vector<FramePoint> points{};
};

/// An Aseprite tag, one of TexturePacker's `animations`, or libGDX's numbered regions of one name. It loops or
/// ping-pongs; with a repeat count it is written out that many times, and plays once.
struct SheetClip {
    std::string name{};
    Clip clip{};
};

/// The frames and clips of a sprite sheet, in file order.
struct TIERLINE_FORMATS_API Sheet {
    std::vector<SheetFrame> frames{};
    std::vector<SheetClip> clips{};
    /// What was in the file but is left out, each with its place.
    std::vector<std::string> warnings{};
    /// The file that it came from, for errors to name.
    std::string path{};
    /// Not for games. It is what `reload_sheet` needs.
    std::shared_ptr<detail::SheetSource> source{};

    /// The first frame of that name. Cost: O(frames).
    [[nodiscard]] Result<Frame> frame(std::string_view name) const;
    /// The clip `NAME`, or else one whose facings are the clips `NAME/0`, `NAME/1` and so on.
    /// Where the sheet has them, `NAME.team` and `NAME.shadow` (or `NAME.team/0`...) are its team mask and shadow.
    [[nodiscard]] Result<Clip> clip(std::string_view name, Facings facings = Facings::full,
                                    FacingOrder order = {}) const;
    /// `count` frames from `first` as a clip, for a sheet that names none.
    [[nodiscard]] Result<Clip> sequence(std::size_t first, std::size_t count, Play play = Play::loop) const;
};

/// Entries of an indexed image's palette, counted from 0.
struct PaletteRange {
    int first = 0, count = 0;
};

struct SheetOptions {
    ReadFile read = read_file;
    /// For frames whose file gives them none.
    Duration frame_duration = std::chrono::milliseconds{100};
    /// For every frame, in place of the file's, as shares of its untrimmed size: (0.5, 1) is the middle of the bottom.
    std::optional<Vec2> pivot{};

    /// The layers of an Aseprite file to show, even if they are hidden. Empty: the visible ones. A name is a layer's,
    /// a group's, or a path such as "arms/left". One that the file lacks is refused.
    std::vector<std::string> layers{};
    /// These become the team mask. A pixel with a channel at 255 gets the team's full colour.
    std::vector<std::string> team_layers{};
    /// These become the shadow.
    std::vector<std::string> shadow_layers{};

    /// Pixels of these opaque colours go into the team mask; at most 256. The most vivid one becomes the team's full
    /// colour, and the rest stay as much darker or paler as they are.
    std::vector<Color> team_colors{};
    /// The same for the pixels that use these entries. An image with no palette is refused.
    PaletteRange team_palette{};
};

/// Reads an .aseprite or .ase file, Aseprite's or TexturePacker's JSON, or a libGDX atlas, with the files that it
/// names. The content decides the format; a map or a font is refused as `wrong_type`.
TIERLINE_FORMATS_API Result<Sheet> load_sheet(Assets& assets, const std::string& path,
                                              const SheetOptions& options = {});

/// Frames of one size in rows.
struct SheetGrid {
    Size frame_size{};
    int margin = 0;   ///< Pixels above and to the left of the first frame.
    int spacing = 0;  ///< Pixels between frames.
};

/// Cuts an image into frames named "0", "1" and so on, row by row.
TIERLINE_FORMATS_API Result<Sheet> load_grid_sheet(Assets& assets, const std::string& image_path, const SheetGrid& grid,
                                                   const SheetOptions& options = {});

/// Packs loose images into shared pages, as frames named by their paths.
TIERLINE_FORMATS_API Result<Sheet> load_loose_sheet(Assets& assets, std::span<const std::string> image_paths,
                                                    const SheetOptions& options = {});

/// Loads a sheet again with its options, if one of its files has changed, and returns whether it did. All clips that
/// were made from it then show the new art, and so do their sprites. A clip that the new art no longer fits, such as
/// that of a tag that is gone, stays as it was and is named in `warnings`. After an error, nothing has changed.
///
/// `assets` is the scenes' store. No scene that shows the sheet may be in an update or a draw.
/// Cost: reading the files; and after a change, a load and a pass over each scene's tasks.
TIERLINE_FORMATS_API Result<bool> reload_sheet(Assets& assets, Sheet& sheet);

}  // namespace tierline
