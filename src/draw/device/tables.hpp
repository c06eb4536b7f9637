#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <unordered_map>
#include <vector>

#include "draw/assets/cel.hpp"
#include "draw/device/frame_data.hpp"
#include "draw/device/shader_layout.hpp"

namespace tierline::detail {

/// Texels that go to the device as a texture.
class Table {
public:
    /// The texture of one copy of it.
    struct OnDevice {
        TextureId texture = 0;
        int rows = 0;
    };

    [[nodiscard]] std::uint32_t size() const { return size_; }
    void clear() { size_ = 0; }
    /// Returns the address of the first.
    std::uint32_t add(std::initializer_list<Texel> texels) {
        // The last row is uploaded whole.
        std::ranges::copy(texels, scratch(texels_, size_ + texels.size() + table_width) + size_);
        return std::exchange(size_, size_ + static_cast<std::uint32_t>(texels.size()));
    }
    /// Uploads what lies at or after the address `from`, or all if the texture must be made again.
    void upload(FrameData& frame, OnDevice& copy, std::uint32_t from) const;

private:
    std::vector<Texel> texels_;
    std::uint32_t size_ = 0;
};

/// The frames of the clips that a device has drawn.
class FrameTables {
public:
    struct Entry {
        std::weak_ptr<const FrameTable> table;
        std::uint32_t first_frame = 0, frames = 0;
        std::vector<Size> least_sizes;  ///< Of each of its images, for all its sources to lie inside.
    };

    /// Forgets all if most belongs to dead clips.
    void begin();
    [[nodiscard]] const Entry& find(const std::shared_ptr<const FrameTable>& table);
    /// Returns the texture.
    TextureId finish(FrameData& frame);

private:
    std::unordered_map<const FrameTable*, Entry> entries_;
    Table table_;
    Table::OnDevice copy_;
    std::uint32_t uploaded_ = 0, swept_at_ = 0;
};

}  // namespace tierline::detail
