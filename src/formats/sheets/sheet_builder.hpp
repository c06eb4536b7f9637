#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tierline/formats/sheet.hpp>

#include "formats/images/aseprite_file.hpp"
#include "formats/images/atlas_builder.hpp"

namespace tierline::detail {

inline constexpr Range pixel_count{0, max_image_side};
inline constexpr std::array frame_parts{&SheetFrame::frame, &SheetFrame::team_mask, &SheetFrame::shadow};

/// A frame while its sheet is read. Places are in pixels from the top-left corner of the untrimmed picture.
struct FrameDraft {
    struct Picture {
        std::optional<std::size_t> number{};  ///< In the atlas.
        Vec2 corner{};
    };

    std::string name{};
    Duration duration{};
    Vec2 size{};
    std::optional<Vec2> pivot{};
    float scale = 1;
    Picture body{}, team{}, shadow{};
    std::vector<std::string> marks{};
    std::vector<FramePoint> points{};
    std::vector<SheetSlice> slices{};
    /// If not, it was put together for clips, and is not one of the file's frames.
    bool is_listed = true;
};

struct ClipDraft {
    std::string name{};
    std::vector<std::size_t> frames{};
    Play play = Play::loop;
    std::string mark{};  ///< Of its start.
};

/// A sheet while it is read: what the readers of all formats fill.
class SheetBuilder {
public:
    /// `options` must outlive it.
    explicit SheetBuilder(const SheetOptions& options)
        : load(options.read), atlas(options.transparent), options_(options) {}

    [[nodiscard]] const SheetOptions& options() const { return options_; }
    [[nodiscard]] PaletteEntries team_entries() const;
    /// Gives layers their roles by the options. Only a reader that calls this may be given layers' names.
    Result<void> choose(std::span<ArtLayer> layers);

    /// Gives a frame the picture of a cut. A stencil has the size of the cut's area, and is clear where that is not its
    /// own.
    Result<void> paint(FrameDraft& frame, const Cut& cut, Vec2 corner, const Bitmap* stencil = nullptr);
    /// The same, as a cel for `paint_layers`.
    [[nodiscard]] ArtCel cel_of(const Cut& cut, std::size_t layer, Vec2 corner);
    /// Counts the work of `paint_layers` against the limit, so that a reader can do that for all frames first.
    Result<void> plan_layers(std::span<const ArtLayer> layers, std::span<const ArtCel> cels, Size canvas);
    /// Gives a frame the pictures of its cels.
    Result<void> paint_layers(FrameDraft& frame, std::span<const ArtLayer> layers, std::span<const ArtCel> cels,
                              Size canvas);
    /// The colours of `team_entries`, which a reader adds where it has made the cels itself.
    void add_team_keys(std::span<const Color> colors);

    /// Adds a frame with the usual duration that shows a whole cut.
    Result<void> add_plain_frame(std::string name, const Cut& cut);
    /// Adds a frame that shows a cut, and returns its number. An error fails the load at `node`, and calls it a `kind`.
    std::size_t add_cut_frame(Node node, std::string_view kind, FrameDraft frame, const Cut& cut, Vec2 corner);
    /// Adds a frame that is named by its number. `marked` is the picture with `team_entries` marked, or empty.
    Result<void> add_decoded_frame(DecodedImage::Frame picture, const Bitmap& marked);
    /// Returns its number.
    Result<std::size_t> add_frame(FrameDraft frame);
    Result<void> add_clip(ClipDraft clip);
    /// `frames` are the tag's own, from its first to its last.
    Result<void> add_tag(const AsepriteTag& tag, std::string name, std::span<const std::size_t> frames);
    /// Gives a frame its slices, its points and its pivot. `number` is its place in its sprite.
    Result<void> apply_slices(FrameDraft& frame, std::span<const AsepriteSlice> slices, int number);

    /// Packs the pictures, and makes the clips.
    Result<Sheet> finish(Assets& assets) &&;

    Load load;
    AtlasBuilder atlas;
    std::vector<FrameDraft> frames;
    /// The text of a file whose format has no end mark, so that nothing in it shows whether it is whole.
    std::string open_ended_text;

private:
    [[nodiscard]] bool has_team_keys() const {
        return !options_.team_colors.empty() || options_.team_palette.count > 0;
    }
    void warn_of_idle_options();
    Result<Bitmap> pixels_of(const Cut& cut, CelView view);
    /// Takes the team's colours out of the body, and gives both to the frame. `entries` and `marked` may be empty.
    Result<void> add_body(FrameDraft& frame, Bitmap body, Bitmap entries, Bitmap team, const Bitmap& marked,
                          Vec2 corner, bool trims);
    Result<void> add_trimmed(FrameDraft::Picture& picture, const Bitmap& pixels, Vec2 corner,
                             const Bitmap& entries = {});

    const SheetOptions& options_;
    std::vector<ClipDraft> clips_;
    bool has_layers_ = false;
    std::vector<Color> palette_keys_;
    std::map<std::size_t, Bitmap> marked_images_;
    Allowance frame_count_{max_sheet_frames, "frames"};
    Allowance step_count_{max_sheet_frames, "frames in clips"};
    Allowance slice_count_{32 * max_sheet_frames, "slices in all frames"};
    Allowance blending_ = blending_allowance();
};

/// Frames that share a name and have a number. Each run of them becomes a clip.
class NumberedRuns {
public:
    /// The name must outlive this.
    void add(std::string_view name, double number, std::size_t frame);
    Result<void> add_clips(SheetBuilder& builder) const;

private:
    std::vector<std::string_view> names_;  ///< In the file's order.
    std::map<std::string_view, std::multimap<double, std::size_t>> frames_;
};

/// The "scale" of a page, as projected units a pixel.
[[nodiscard]] float read_frame_scale(Node page);

Result<void> check_options(const SheetOptions& options);

/// A clip of frames with all that they carry. `mark` is one more for its start.
Result<Clip> clip_of(std::span<const SheetFrame* const> frames, Play play, const std::string& mark = {});

/// A warning.
[[nodiscard]] std::string tag_out_of_range(const AsepriteTag& tag, std::size_t frame_count);

void read_json_sheet(SheetBuilder& builder, Node root);
void read_starling_sheet(SheetBuilder& builder, Node root);
Result<void> read_aseprite_sheet(SheetBuilder& builder, const std::string& path, std::string_view bytes);
void read_gdx_atlas(SheetBuilder& builder, const std::string& path, std::string bytes);

}  // namespace tierline::detail
