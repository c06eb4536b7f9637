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
#include <tierline/formats/image_file.hpp>
#include <tierline/nine_patch.hpp>

namespace tierline {

namespace detail {
class SheetSource;
}

/// The most frames in one sheet, and the most in all its clips together.
inline constexpr std::size_t max_sheet_frames = std::size_t{1} << 19U;

/// A named part of a frame: a slice of Aseprite, or the whole of a libGDX nine-patch. It is in the frame's pixels.
struct SheetSlice {
    std::string name{};
    Rect area{};   ///< From the frame's pivot.
    Vec2 pivot{};  ///< From the frame's pivot too: the slice's own, or else its centre.
    /// Only of a nine-patch: see `NinePatch`.
    std::optional<Insets> border{};
    Insets padding{};
};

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
    std::vector<SheetSlice> slices{};
};

/// An Aseprite tag, one of TexturePacker's `animations`, or an atlas's numbered regions of one name. It loops or
/// ping-pongs; with a repeat count it is written out that many times, and plays once.
struct SheetClip {
    std::string name{};
    Clip clip{};
};

/// Changes to the frames of `Sheet::sequence`. Each list is empty, or has one value for all frames, or one for each.
struct SequenceOptions {
    /// In place of the sheet's.
    std::vector<Duration> durations{};
    /// Each moves a frame, with its team mask, shadow and points, by this many of its pixels.
    std::vector<Vec2> offsets{};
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
    [[nodiscard]] Result<Clip> sequence(std::size_t first, std::size_t count, Play play = Play::loop,
                                        const SequenceOptions& options = {}) const;
    /// What a slice shows in each frame that has it, as a looping clip with the slice's pivot. Its `frame(0)` is the
    /// still picture. It shares the frames' pixels. Cost: O(frames × slices).
    [[nodiscard]] Result<Clip> slice(std::string_view name) const;
    /// A slice that has a 9-slice centre, in the first frame that has it; or a libGDX region that has splits.
    [[nodiscard]] Result<NinePatch> nine_patch(std::string_view name) const;
};

/// Entries of an indexed image's palette, counted from 0.
struct PaletteRange {
    int first = 0, count = 0;
};

struct SheetOptions {
    ReadFile read = read_file;
    /// For frames whose file gives them none.
    Duration frame_duration = std::chrono::milliseconds{100};
    /// For every frame, in place of the file's, as fractions of its untrimmed size: (0.5, 1) is the bottom's middle.
    std::optional<Vec2> pivot{};
    /// The same in pixels: from `pivot` if that is set, or else from the untrimmed top-left corner.
    std::optional<Vec2> pivot_pixels{};
    /// For each image of the sheet.
    ColorKey transparent{};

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

/// Reads an .aseprite or .ase file, Aseprite's or TexturePacker's JSON, a libGDX atlas or Starling's XML, with the
/// files that it names; or all the frames of a GIF or another image. The content decides the format; a map or a font is
/// refused as `wrong_type`.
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

/// Packs premultiplied pictures that the game has decoded itself, as frames named "0", "1" and so on. They have no
/// palette, so options that name entries are refused. The sheet cannot be reloaded.
TIERLINE_FORMATS_API Result<Sheet> pack_sheet(Assets& assets, std::span<const Bitmap> pictures,
                                              const SheetOptions& options = {});

/// Loads a sheet again with its options, if one of its files has changed, and returns whether it did. All clips that
/// were made from it then show the new art, and so do their sprites. A clip that the new art no longer fits, such as
/// that of a tag that is gone, stays as it was and is named in `warnings`. After an error, nothing has changed.
///
/// `assets` is the scenes' store. No scene that shows the sheet may be in an update or a draw.
/// Cost: reading the files; and after a change, a load and a pass over each scene's tasks.
TIERLINE_FORMATS_API Result<bool> reload_sheet(Assets& assets, Sheet& sheet);

}  // namespace tierline
