#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include <tierline/clip.hpp>

namespace tierline::detail {

class ArtSource;

/// How to make a clip again, once the art that it came from has changed.
struct Recipe {
    std::function<Result<Clip>()> make{};
    std::vector<std::weak_ptr<ArtSource>> sources{};
    /// A recipe keeps the clips that it starts from, so a chain of them must end somewhere.
    int depth = 0;
    /// If so, the recipe of the new clip takes its place, to let go of the old images.
    bool holds_frames = false;
};

/// Art that may be loaded again. It knows the clips that were made from it, and keeps none alive.
class TIERLINE_API ArtSource {
public:
    ArtSource() = default;
    ArtSource(const ArtSource&) = delete;
    ArtSource& operator=(const ArtSource&) = delete;
    virtual ~ArtSource();

    /// What has taken the place of a frame of one of its images; or else that frame.
    [[nodiscard]] virtual Frame current(const Frame& frame) const = 0;

    /// Any thread may call this.
    void add(const std::shared_ptr<ClipData>& clip);
    /// Has each clip follow its recipe, in place, oldest first. One that fails stays as it is, and gives an error.
    [[nodiscard]] std::vector<Error> remake_clips();

private:
    std::mutex mutex_;
    std::vector<std::weak_ptr<ClipData>> clips_;
};

}  // namespace tierline::detail
