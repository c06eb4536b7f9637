#include "scene/frame/stamps.hpp"

namespace tierline::detail {

void Stamps::clear() {
    if (keys_.size() > 1) {
        twins_ = {};
        by_hash_ = {};
    }
    keys_.resize(1);
    pictures_.clear();
}

std::uint32_t Stamps::find(const Sprite& sprite, Duration elapsed, QuadMaker& maker) {
    const Playing playing{*ClipAccess::data(sprite.clip()), elapsed, sprite.play()};
    const ClipData& clip = *playing.clip;
    const Look& look = sprite.look();
    const Pose pose = maker.pose_of(clip, playing.elapsed, playing.play, look.heading);
    const Cel* body = &clip.body.cel_at(pose.facing.index, pose.frame);
    const std::uint64_t shown = std::bit_cast<std::uintptr_t>(body) + (pose.facing.mirrored ? 1 : 0);
    const auto team = std::bit_cast<std::uint32_t>(look.team);
    std::uint32_t& index = by_hash_[hash(shown + team, key_bits)];
    const Key& key = keys_[index];
    if (key.shown != shown || key.look.team != look.team || !same_from<offsetof(Look, scale)>(key.look, look)) {
        keys_.push_back({shown, add(clip, pose, look, maker), look});
        index = static_cast<std::uint32_t>(keys_.size() - 1);
    }
    return keys_[index].stamp;
}

std::uint32_t Stamps::add(const ClipData& clip, Pose pose, const Look& look, QuadMaker& maker) {
    const std::size_t first = pictures_.size();
    maker.for_each_picture(clip, pose, look, white,
                           [&](Role role, const Cel& cel, double drop, Axes axes, Paint paint) {
                               if (cel.image == nullptr || paint.tint == Color{}) return;
                               Picture& picture = pictures_.emplace_back();
                               picture.offset = maker.offset_of(look);
                               const auto [pivot, reach] = Footprint::of(cel, axes);
                               picture.drop = {0, drop};
                               picture.pivot = pivot;
                               picture.role = role;
                               picture.reach = reach;
                               picture.rounding = Rounding::of(cel, axes, paint);
                               picture.corners_shown = maker.viewing().pixels.touched_from(reach.edges());
                               if (numbers_late_ && paint.filter < Filter::mipmap) {
                                   maker.fill(picture.quad, {}, axes, cel.source, paint);
                                   picture.unnumbered = cel.image;
                               } else {
                                   maker.write(picture.quad, cel, {}, axes, paint);
                               }
                               // The quad has no place yet, so a clip that was fitted to its pixels would be wrong.
                               picture.quad.clip = maker.viewing().clip;
                           });
    // A stamp of nothing has one picture, which never shows.
    if (pictures_.size() == first) pictures_.emplace_back();
    pictures_.back().is_last = true;
    return static_cast<std::uint32_t>(first);
}

}  // namespace tierline::detail
