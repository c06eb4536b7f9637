#pragma once

// The whole window: both players' panes, the replay's bar and a line of text.

#include "pane.hpp"

namespace skirmish {

class Screen {
public:
    static constexpr IntRect area{0, 0, 1280, 720};

    Screen(Match& match, const Art& art) : match_(match), art_(art) {}

    /// The one under the mouse.
    [[nodiscard]] Pane& pane() { return panes_[panes_[1].contains(mouse_) ? 1 : 0]; }
    [[nodiscard]] Pixel mouse() const { return mouse_; }
    void toggle_pause() { paused_ = !paused_; }
    void skip(int seconds) { match_.seek(match_.world().tick + seconds * ticks_a_second); }

    void point_at(int x, int y) { mouse_ = {static_cast<float>(x), static_cast<float>(y)}; }
    void press() {
        scrubbing_ = mouse_.y >= bar.y - 8;
        if (pane().contains(mouse_)) pane().select(mouse_);
    }
    void release() {
        scrub();
        scrubbing_ = false;
    }

    void save(const std::string& path) {
        const Result<void> saved = write_file(path, to_text(match_.save()));
        note_ = saved ? "Saved " + path : saved.error().message;
    }

    /// After an error, the match goes on as it was.
    Result<void> load(const std::string& path) {
        const Result<std::string> text = read_file(path);
        const Result<Save> save = text ? from_text(*text) : text.error();
        note_ = save ? "Loaded " + path : path + ": " + save.error().message;
        if (!save) return Error{save.error().code, note_};
        match_.load(*save);
        return {};
    }

    void show_frame(DrawList& list, Duration frame_time) {
        scrub();
        const bool runs = !paused_ && !scrubbing_;
        for (int ticks = runs ? step_.advance(frame_time) : 0; ticks > 0; --ticks) match_.tick();
        for (Pane& each : panes_) each.draw(list, step_.between_ticks(), frame_time);
        match_.scene().draw_overlay(area, list, [this](Canvas& canvas) { paint(canvas); });
    }

private:
    static constexpr Rect bar{12, 698, 1256, 12};

    [[nodiscard]] float ticks_played() const { return static_cast<float>(match_.last_tick() - match_.first_tick()); }

    void scrub() {
        if (scrubbing_)
            match_.seek(match_.first_tick() + static_cast<int>((mouse_.x - bar.x) / bar.width * ticks_played()));
    }

    void paint(Canvas& canvas) const {
        const auto write = [&](Vec2 at, Color color, const std::string& words) {
            canvas.draw(art_.font.lay_out(words), at, color);
        };
        for (const int player : {0, 1}) {
            const std::string name = player == 0 ? "Blue" : "Red";
            const bool stands = bot::count(match_.world(), player, Kind::keep) > 0;
            const auto left = static_cast<float>(642 * player);
            canvas.fill({left, 0, 638, 24}, team_color(player));
            write({left + 12, 4}, white, name + (stands ? " player" : " has lost"));
        }
        const int tick = match_.world().tick;
        const std::string playing = tick < match_.last_tick() ? "Replay" : "Live";
        write({12, 654}, Color::rgb(0xFFD84A),
              (paused_ ? "Paused" : playing) + " at tick " + std::to_string(tick) + "   " + note_);
        write({12, 674}, Color::rgb(0xB0B8C8),
              "Click: select  Right click: order  Arrows: pan  Wheel: zoom  F: follow  Space: pause  "
              "Z X: skip  S: save  L: load");
        const float share = static_cast<float>(tick - match_.first_tick()) / std::max(ticks_played(), 1.0F);
        canvas.fill(bar, Color::rgb(0x303848));
        canvas.fill({bar.x, bar.y, bar.width * share, bar.height}, Color::rgb(0xFFD84A));
    }

    Match& match_;
    const Art& art_;
    std::array<Pane, 2> panes_{Pane{match_, 0, {0, 24, 638, 624}}, Pane{match_, 1, {642, 24, 638, 624}}};
    FixedStep step_{tick_time};
    Pixel mouse_;
    bool paused_ = false, scrubbing_ = false;
    std::string note_;
};

}  // namespace skirmish
