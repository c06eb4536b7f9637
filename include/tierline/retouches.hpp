#pragma once

// Stock tasks that change how their parent shows, with its family as one shape. `Retouch` has the rules.
// A scene refuses one with no parent. They have no update, and cost nothing out of view. The members of a Group sort on
// their own, and so each is a shape of its own; give such a task a layer that the view shows.
//
//     scene.add(Flash{}, {.parent = tank});

#include <chrono>

#include <tierline/detail/api.hpp>
#include <tierline/effects.hpp>

namespace tierline {

struct FlashStyle {
    /// Its alpha says how far the colours go: `red.faded(0.5F)` is half way to red.
    Color color = white;
    Duration lifetime = std::chrono::milliseconds{150};
    /// It fades out over this much of the end of its lifetime.
    Duration fade = std::chrono::milliseconds{100};
    /// Only the parent itself, without its other descendants.
    bool alone = false;
};

/// Turns its parent to a colour for a moment, as a hit does.
class TIERLINE_API Flash : detail::RetouchesParent {
public:
    explicit Flash(const FlashStyle& style = {}) : style_(style) {}

    [[nodiscard]] Duration lifetime() const { return style_.lifetime; }
    void draw(Canvas& canvas) const;

private:
    FlashStyle style_;
};

struct OutlineStyle {
    Color color = white;
    /// In pixels, but from 1 to 32 pixels of the art.
    float width = 1;
    Duration lifetime = forever;
    /// It fades out over this much of the end of its lifetime.
    Duration fade{};
    /// Only the parent itself, without its other descendants.
    bool alone = false;
};

/// A line around its parent, as a selection has.
class TIERLINE_API Outline : detail::RetouchesParent {
public:
    explicit Outline(const OutlineStyle& style = {}) : style_(style) {}

    [[nodiscard]] Duration lifetime() const { return style_.lifetime; }
    void draw(Canvas& canvas) const;
    /// Not for games.
    void note_birth(const detail::Birthday& birthday) const;

private:
    OutlineStyle style_;
};

struct FadeStyle {
    /// Opacities, from 0 to 1.
    float from = 1, to = 0;
    Duration over = std::chrono::milliseconds{500};
    /// When it arrives, it ends its parent.
    bool ends_parent = false;
};

/// Fades its parent as one object, with its lights, so that a hull does not show through its turret. It then holds that
/// opacity until it is ended; but it retires by itself if that is 1, or if it ends its parent.
class TIERLINE_API Fade : detail::RetouchesParent {
public:
    explicit Fade(const FadeStyle& style = {}) : style_(style) {}

    [[nodiscard]] Duration lifetime() const { return !style_.ends_parent && style_.to >= 1 ? style_.over : forever; }
    /// At an age of its own.
    [[nodiscard]] float opacity(Duration age) const;
    void draw(Canvas& canvas) const;
    /// Not for games.
    void note_birth(const detail::Birthday& birthday) const;

private:
    FadeStyle style_;
};

template <>
inline constexpr bool lingers<Flash> = true;
template <>
inline constexpr bool lingers<Outline> = true;
template <>
inline constexpr bool lingers<Fade> = true;

}  // namespace tierline
