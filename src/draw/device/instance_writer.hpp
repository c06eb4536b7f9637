#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "draw/device/batch_sorter.hpp"
#include "draw/device/image_copies.hpp"
#include "draw/device/tables.hpp"
#include "draw/reference/raster.hpp"

namespace tierline::detail {

/// Turns sprites and quads into the ranges of instances that a device with shaders draws. See shader_layout.hpp.
/// All is added to the frame's last pass.
class InstanceWriter {
public:
    InstanceWriter(FrameData& frame, ImageCopies& copies) : frame_(frame), copies_(copies) {}

    void begin();
    /// What is added next belongs to this list, which is drawn on a target of this size.
    void begin_list(const KnownList& known, Size target);
    void add(std::span<const Instance> sprites);
    void add(std::span<const Quad> quads);
    /// The quad must have a source.
    void add(const Quad& quad, const Raster& raster);
    /// Replaces some pixels with those of a texture from (x, y) on, times a tint. With no texture, it is the tint.
    void replace(PackedRect pixels, Color tint, TextureId texture = 0, int x = 0, int y = 0);
    void finish();

private:
    /// The textures that one instance or one range needs.
    struct TextureSet {
        std::array<TextureId, textures_per_range> ids{};

        /// Returns false if there is no room. None needs no room.
        bool add(TextureId id) {
            for (TextureId& held : ids) {
                if (held == 0) held = id;
                if (held == id || id == 0) return true;
            }
            return false;
        }
        bool add(const TextureSet& other) {
            return std::ranges::all_of(other.ids, [this](TextureId id) { return add(id); });
        }
    };
    struct MaterialRecord {
        std::uint32_t address = 0;
        TextureId second_image = 0;
        const ListedMaterial* listed = nullptr;
    };
    /// Of a style or a clip.
    struct Record {
        std::uint32_t range = 0;  ///< The number of the last range that was made ready for it.
        std::uint32_t address = 0;
        bool is_known = false, needs_quads = false;
    };
    struct StyleRecord : Record {
        std::uint32_t clip_variant = 0;  ///< 1 if its clips need their entries.
        Camera to_fixed;                 ///< Gives an instance's point, in 65,536ths of a pixel.
    };
    struct ClipRecord : Record {
        std::uint32_t first_frame = 0;  ///< As in a `FrameCode`.
        TextureSet textures;
    };

    /// Has the last range be one that can draw this.
    void require(const TextureSet& textures, BlendFactors blend, const MaterialRecord& material);
    void push(const PreparedInstance& instance);
    [[nodiscard]] const MaterialRecord& material(std::uint32_t number);
    /// Writes as many sprites as the last range is ready for, and returns the rest.
    [[nodiscard]] std::span<const Instance> write_ready(std::span<const Instance> sprites);
    /// Makes the last range ready for a sprite. Returns false if it must be drawn as quads.
    [[nodiscard]] bool admit(const Instance& sprite);
    void describe(StyleRecord& record, const InstanceStyle& style);
    void describe(ClipRecord& record, const InstanceList::UsedClip& clip, bool with_entries);
    void add_tile(const Quad& quad, const Raster& raster, int column, int row);

    FrameData& frame_;
    ImageCopies& copies_;
    FrameTables frame_tables_;
    BatchSorter sorter_;
    Table table_;
    /// Frames take turns with them, so that a driver need not wait for the last one before an upload.
    std::array<Table::OnDevice, 3> table_copies_;
    std::vector<PreparedInstance> instances_;  ///< It only grows.
    std::uint32_t count_ = 0;

    KnownList known_;
    const InstanceList* sprites_ = nullptr;
    PackedRect area_;
    std::vector<MaterialRecord> materials_;
    std::vector<StyleRecord> styles_;
    std::vector<ClipRecord> clips_;  ///< Two for each.
};

}  // namespace tierline::detail
