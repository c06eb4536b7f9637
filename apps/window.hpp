#pragma once

#include <memory>
#include <optional>
#include <string>

#include <tierline/cpu_renderer.hpp>

#include "backend.hpp"
#include "video.hpp"

namespace tierline::app {

/// Whether a window would be seen by anyone.
[[nodiscard]] bool has_display();

struct WindowOptions {
    std::string title = "Tierline";
    Size size{1280, 720};
    /// The fastest is gl where a graphics processor does the work, and otherwise cpu.
    Backend backend = Backend::fastest;
    CpuOptions cpu{};
    bool vsync = true;
};

/// A window with one back end in it.
class Screen {
public:
    virtual ~Screen() = default;

    [[nodiscard]] virtual Backend backend() const = 0;
    [[nodiscard]] virtual SDL_Window* window() const = 0;
    virtual Status draw(const DrawList& list, Size size, const RenderOptions& options) = 0;
    virtual void show() = 0;
    virtual void device_reset() = 0;
};

/// A resizable window that shows draw lists. Its events and its size are in the same pixels. Every failure throws.
class Window {
public:
    explicit Window(const WindowOptions& options);
    ~Window();

    /// The next event, if one is waiting. Closing the window gives `quit`.
    [[nodiscard]] std::optional<Event> poll();
    /// Draws the list over `clear`, and shows the result.
    void present(const DrawList& list, Color clear);

    /// As of the last `poll`.
    [[nodiscard]] Size size() const;
    void set_title(const std::string& title) const;
    /// Never `fastest`.
    [[nodiscard]] Backend backend() const;

    [[nodiscard]] SDL_Window* sdl_window() const;

private:
    Video video_;
    std::unique_ptr<Screen> screen_;
};

}  // namespace tierline::app
