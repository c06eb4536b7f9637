#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include <tierline/prepared_frame.hpp>

#include "draw/list/walker.hpp"

namespace tierline::detail {

/// The frame that is being prepared, and the numbers of the device's textures.
class FrameData {
public:
    void begin() {
        dead_.clear();
        created_.clear();
        passes_.clear();
        first_ranges_.clear();
        kept_.clear();
        uploads.clear();
        ranges.clear();
        frame = {};
    }

    [[nodiscard]] TextureId create(NewTexture texture) {
        texture.id = free_ids_.empty() ? ++last_id_ : free_ids_.back();
        if (!free_ids_.empty()) free_ids_.pop_back();
        created_.push_back(texture);
        return texture.id;
    }
    /// The frame must not have used it. It does nothing for none.
    void destroy(TextureId& texture) {
        if (texture == 0) return;
        dead_.push_back(texture);
        free_ids_.push_back(std::exchange(texture, 0));
    }
    /// Keeps pixels that were made for an upload.
    [[nodiscard]] const Color* keep(Bitmap pixels) { return kept_.emplace_back(std::move(pixels)).pixels().data(); }

    /// The ranges that are added from now on are its own.
    void begin_pass(const PreparedPass& pass) {
        passes_.push_back(pass);
        first_ranges_.push_back(ranges.size());
    }
    void end_with_marker(const Marker& marker) { passes_.back().marker = &marker; }
    /// The last range, if it belongs to the last pass.
    [[nodiscard]] DrawRange* open_range() { return ranges.size() > first_ranges_.back() ? &ranges.back() : nullptr; }
    void note(Status status) { note_failure(frame.status, status); }

    const PreparedFrame& finish() {
        first_ranges_.push_back(ranges.size());
        for (std::size_t pass = 0; pass < passes_.size(); ++pass) {
            passes_[pass].ranges =
                std::span{ranges}.subspan(first_ranges_[pass], first_ranges_[pass + 1] - first_ranges_[pass]);
        }
        frame.dead_textures = dead_;
        frame.new_textures = created_;
        frame.uploads = uploads;
        frame.passes = passes_;
        return frame;
    }

    std::vector<Upload> uploads;
    std::vector<DrawRange> ranges;
    PreparedFrame frame;

private:
    TextureId last_id_ = 0;
    std::vector<TextureId> free_ids_, dead_;
    std::vector<NewTexture> created_;
    std::vector<PreparedPass> passes_;
    std::vector<std::size_t> first_ranges_;
    std::vector<Bitmap> kept_;
};

}  // namespace tierline::detail
