// The time that it takes to hand a frame to OpenGL, and that of a whole frame of moving sprites until it is drawn.

#include <array>
#include <chrono>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <SDL.h>
#include <SDL_opengl.h>

#include <tierline/gl_renderer.hpp>
#include <tierline/scene.hpp>

#include "report.hpp"

namespace bench::submit {
namespace {

using namespace tierline;

constexpr Size screen{1920, 1080};
constexpr int side = 4;
constexpr std::size_t image_count = 4;

struct Placed {
    int x, y;
    std::size_t image;
};

template <class T>
T* made(T* object) {
    if (object == nullptr) throw std::runtime_error(SDL_GetError());
    return object;
}

template <class Function>
Function* gl(const char* name) {
    return reinterpret_cast<Function*>(made(SDL_GL_GetProcAddress(name)));
}

Bitmap picture(std::size_t number) {
    Bitmap bitmap{{side, side}};
    auto shade = static_cast<std::uint32_t>(number + 1);
    for (Color& pixel : bitmap.pixels()) pixel = Color::rgb(shade *= 0x9E3779B1);
    bitmap.at(0, 0) = {};
    return bitmap;
}

/// A window that is never shown. Each side of the race has its own, with its own context.
class Contestant {
public:
    /// Makes the context current, and waits for all that was issued in it.
    void finish() const {
        SDL_GL_MakeCurrent(window_.get(), context_);
        gl<void()>("glFinish")();
    }

    [[nodiscard]] Bitmap pixels() const {
        finish();
        Bitmap bitmap{screen};
        gl<decltype(glReadPixels)>("glReadPixels")(0, 0, screen.width, screen.height, GL_RGBA, GL_UNSIGNED_BYTE,
                                                   bitmap.pixels().data());
        return bitmap;
    }

protected:
    [[nodiscard]] SDL_Window* window() const { return window_.get(); }
    void adopt_current_context() { context_ = SDL_GL_GetCurrentContext(); }

private:
    std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{
        made(SDL_CreateWindow("", 0, 0, screen.width, screen.height, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN)),
        SDL_DestroyWindow};
    SDL_GLContext context_ = nullptr;
};

class Ours : public Contestant {
public:
    Ours() {
        adopt_current_context();
        if (!renderer_) throw std::runtime_error(renderer_.error().message);
        for (std::size_t i = 0; i < image_count; ++i) images_[i] = *assets_.add_image(picture(i));
    }

    /// Filling the list is on the clock, as the peer's queue is.
    void draw(const std::vector<Placed>& sprites) {
        list_.clear();
        for (const auto& [x, y, image] : sprites) {
            list_.add({.transform = {static_cast<double>(x), static_cast<double>(y)},
                       .source = {0, 0, side, side},
                       .texture = list_.use(images_[image])});
        }
        render();
    }

    /// The same through a scene, which gets a task for each sprite in the first call.
    void move_and_draw(const std::vector<Placed>& sprites) {
        if (tasks_.empty()) add_tasks(sprites);
        for (std::size_t i = 0; i < sprites.size(); ++i)
            scene_.move(tasks_[i], {static_cast<float>(sprites[i].x), static_cast<float>(sprites[i].y)});
        scene_.update(std::chrono::milliseconds{16});
        list_.clear();
        scene_.draw(
            {.viewport = {0, 0, screen.width, screen.height}, .centre = {screen.width / 2.F, screen.height / 2.F}},
            list_);
        render();
    }

private:
    void add_tasks(const std::vector<Placed>& sprites) {
        scene_.add_layer("sprites", Sort::by_creation);
        std::vector<Clip> clips;
        clips.reserve(image_count);
        for (const Image& image : images_) clips.emplace_back(Frame{image, {0, 0, side, side}, {}});
        for (const Placed& sprite : sprites) tasks_.push_back(scene_.add(Sprite{clips[sprite.image]}));
    }

    void render() {
        require(static_cast<bool>(renderer_->render(list_, screen, {.clear = black})), "the gl back end refused");
        gl<void()>("glFlush")();
    }

    std::unique_ptr<void, decltype(&SDL_GL_DeleteContext)> context_{made(SDL_GL_CreateContext(window())),
                                                                    SDL_GL_DeleteContext};
    Result<GlRenderer> renderer_ = GlRenderer::make(SDL_GL_GetProcAddress);
    Assets assets_;
    std::array<Image, image_count> images_;
    Scene scene_{assets_};
    std::vector<TaskId> tasks_;
    DrawList list_;
};

class SdlCopies : public Contestant {
public:
    SdlCopies() {
        adopt_current_context();
        for (std::size_t i = 0; i < image_count; ++i) {
            textures_[i] =
                made(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, side, side));
            SDL_UpdateTexture(textures_[i], nullptr, picture(i).pixels().data(), side * 4);
            SDL_SetTextureBlendMode(textures_[i], SDL_BLENDMODE_BLEND);
        }
        SDL_SetRenderDrawColor(renderer_.get(), 0, 0, 0, 255);
    }

    void draw(const std::vector<Placed>& sprites) {
        SDL_RenderClear(renderer_.get());
        for (const auto& [x, y, image] : sprites) {
            const SDL_Rect to{x, y, side, side};
            SDL_RenderCopy(renderer_.get(), textures_[image], nullptr, &to);
        }
        SDL_RenderFlush(renderer_.get());
        gl<void()>("glFlush")();
    }

private:
    std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_{
        made(SDL_CreateRenderer(window(), -1, SDL_RENDERER_ACCELERATED)), SDL_DestroyRenderer};
    std::array<SDL_Texture*, image_count> textures_{};
};

struct Case {
    const char* name;
    std::size_t count, images_used;
    bool is_whole_frame;
};

void race(Report& report, const Case& what) {
    const std::string name = what.name;
    std::mt19937 random{1};
    std::vector<Placed> sprites;
    sprites.reserve(what.count);
    for (std::size_t i = 0; i < what.count; ++i) {
        sprites.push_back({static_cast<int>(random() % screen.width), static_cast<int>(random() % screen.height),
                           i % what.images_used});
    }

    SdlCopies peer;
    peer.draw(sprites);
    const Bitmap expected = peer.pixels();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    Ours ours;
    const auto draw = what.is_whole_frame ? &Ours::move_and_draw : &Ours::draw;
    (ours.*draw)(sprites);
    require(ours.pixels() == expected, name);
    report.note(name, std::string{"driver: "} + gl<const char*(GLenum)>("glGetString")(GL_RENDERER));

    const auto prepare = [&](const Contestant& other, const Contestant& next) {
        other.finish();
        next.finish();
        for (Placed& sprite : sprites) sprite.x = (sprite.x + 1) % screen.width;
    };
    const auto wait = [&](const Contestant& own) {
        if (what.is_whole_frame) own.finish();
    };
    const auto our_frame = [&] {
        (ours.*draw)(sprites);
        wait(ours);
    };
    const auto their_frame = [&] {
        peer.draw(sprites);
        wait(peer);
    };
    report.race(name, {"ours", our_frame, [&] { prepare(peer, ours); }},
                {{"sdl2_gl", their_frame, [&] { prepare(ours, peer); }}}, 7);
    // Our renderer goes first, and frees its objects in the current context.
    ours.finish();
}

void run(Report& report) {
    // SDL joins neighbouring copies from one texture into one draw call, so one image is its best case.
    for (const Case& what : {Case{"submit-100k", 100'000, image_count, false},
                             {"submit-100k-atlas", 100'000, 1, false},
                             {"moving-10k", 10'000, 1, true},
                             {"moving-1m", 1'000'000, 1, true}}) {
        if (!report.wants(what.name) || (report.checks_only() && what.count > 100'000)) continue;
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        if (SDL_Init(SDL_INIT_VIDEO) != 0) throw std::runtime_error(SDL_GetError());
        race(report, what);
        SDL_Quit();
    }
}

const Suite suite{40, run};

}  // namespace
}  // namespace bench::submit
