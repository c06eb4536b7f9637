#include "draw/assets/art_source.hpp"

#include "draw/assets/clip_data.hpp"
#include "draw/assets/image_data.hpp"

namespace tierline::detail {

ArtSource::~ArtSource() = default;

void ArtSource::add(const std::shared_ptr<ClipData>& clip) {
    const std::scoped_lock lock{mutex_};
    if (clips_.size() == clips_.capacity()) {
        std::erase_if(clips_, [](const auto& known) { return known.expired(); });
        clips_.reserve(clips_.size() * 2 + 8);
    }
    clips_.emplace_back(clip);
}

std::vector<Error> ArtSource::remake_clips() {
    std::vector<Error> errors;
    // Following a recipe adds clips.
    for (const std::weak_ptr<ClipData>& known : std::vector{clips_}) {
        const std::shared_ptr<ClipData> clip = known.lock();
        if (!clip || !clip->recipe.make) continue;
        const Result<Clip> fresh = clip->recipe.make();
        if (!fresh) {
            errors.push_back(fresh.error());
        } else if (const ClipData* data = ClipAccess::data(*fresh); data != nullptr && data != clip.get()) {
            ClipData copy = *data;
            if (!clip->recipe.holds_frames) copy.recipe = std::move(clip->recipe);
            *clip = std::move(copy);
            clip->make_table();
        }
    }
    return errors;
}

Frame reloaded(const Frame& frame) {
    const ImageData* image = ImageAccess::data(frame.image);
    const std::shared_ptr<ArtSource> source = image != nullptr ? image->source.lock() : nullptr;
    return source ? source->current(frame) : frame;
}

}  // namespace tierline::detail
