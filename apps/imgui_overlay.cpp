#include "imgui_overlay.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <imgui.h>

#include "backend.hpp"

namespace tierline::app {
namespace {

constexpr std::array<std::pair<SDL_Scancode, ImGuiKey>, 6> editing_keys{{{SDL_SCANCODE_BACKSPACE, ImGuiKey_Backspace},
                                                                         {SDL_SCANCODE_DELETE, ImGuiKey_Delete},
                                                                         {SDL_SCANCODE_LEFT, ImGuiKey_LeftArrow},
                                                                         {SDL_SCANCODE_RIGHT, ImGuiKey_RightArrow},
                                                                         {SDL_SCANCODE_RETURN, ImGuiKey_Enter},
                                                                         {SDL_SCANCODE_ESCAPE, ImGuiKey_Escape}}};

void pass_key(SDL_Scancode code, bool down) {
    for (const auto& [scancode, key] : editing_keys) {
        if (scancode != code) continue;
#if IMGUI_VERSION_NUM >= 18700
        ImGui::GetIO().AddKeyEvent(key, down);
#else
        ImGui::GetIO().KeyMap[key] = scancode;
        ImGui::GetIO().KeysDown[scancode] = down;
#endif
    }
}

void draw_triangles(SDL_Renderer* renderer, SDL_Texture* font, const ImDrawList& triangles) {
    for (const ImDrawCmd& command : triangles.CmdBuffer) {
        const auto [left, top, right, bottom] = command.ClipRect;
        const SDL_Rect clip{static_cast<int>(left), static_cast<int>(top), static_cast<int>(right - left),
                            static_cast<int>(bottom - top)};
        if (command.ElemCount == 0 || clip.w <= 0 || clip.h <= 0) continue;
        SDL_RenderSetClipRect(renderer, &clip);
        const ImDrawVert& first = triangles.VtxBuffer[0];
        constexpr int stride = sizeof first;
        SDL_RenderGeometryRaw(renderer, font, &first.pos.x, stride, reinterpret_cast<const SDL_Color*>(&first.col),
                              stride, &first.uv.x, stride, triangles.VtxBuffer.Size,
                              triangles.IdxBuffer.Data + command.IdxOffset, static_cast<int>(command.ElemCount),
                              sizeof(ImDrawIdx));
    }
}

}  // namespace

ImGuiOverlay::ImGuiOverlay() : context_(ImGui::CreateContext()) {
    ImGui::SetCurrentContext(context_);
    ImGui::GetIO().IniFilename = nullptr;
    // SDL's software renderer rounds corners to whole pixels, which spoils soft edges.
    ImGui::GetStyle().AntiAliasedLines = ImGui::GetStyle().AntiAliasedFill = false;
}

ImGuiOverlay::~ImGuiOverlay() {
    ImGui::DestroyContext(context_);
}

bool ImGuiOverlay::handle(const SDL_Event& event) {
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    switch (event.type) {
        case SDL_MOUSEMOTION:
            io.MousePos = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
            return false;
        case SDL_MOUSEBUTTONDOWN:
            buttons_down_ |= SDL_BUTTON(Uint32{event.button.button});
            buttons_pressed_ |= buttons_down_;
            return io.WantCaptureMouse;
        case SDL_MOUSEBUTTONUP: buttons_down_ &= ~SDL_BUTTON(Uint32{event.button.button}); return false;
        case SDL_MOUSEWHEEL: io.MouseWheel += static_cast<float>(event.wheel.y); return io.WantCaptureMouse;
        case SDL_TEXTINPUT: io.AddInputCharactersUTF8(event.text.text); return io.WantTextInput;
        case SDL_KEYDOWN: pass_key(event.key.keysym.scancode, true); return io.WantTextInput;
        case SDL_KEYUP: pass_key(event.key.keysym.scancode, false); return false;
        default: return false;
    }
}

void ImGuiOverlay::resize(Size size) {
    font_.reset();
    renderer_.reset();
    picture_ = Bitmap{size};
    image_ = value_of(assets_.add_image(picture_));
    surface_.reset(SDL_CreateRGBSurfaceWithFormatFrom(picture_.pixels().data(), size.width, size.height, 32,
                                                      size.width * 4, SDL_PIXELFORMAT_RGBA32));
    renderer_.reset(SDL_CreateSoftwareRenderer(surface_.get()));
    if (!renderer_) throw_sdl_error("draw the inspector");
    SDL_SetRenderDrawBlendMode(renderer_.get(), SDL_BLENDMODE_BLEND);

    unsigned char* pixels = nullptr;
    Size font_size;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &font_size.width, &font_size.height);
    font_ = make_texture(renderer_.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, font_size);
    SDL_UpdateTexture(font_.get(), nullptr, pixels, font_size.width * 4);
    SDL_SetTextureBlendMode(font_.get(), SDL_BLENDMODE_BLEND);
}

void ImGuiOverlay::begin_frame(Size size, Duration elapsed) {
    ImGui::SetCurrentContext(context_);
    if (size != picture_.size()) resize(size);
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
    io.DeltaTime = std::max(to_seconds(elapsed), 0.001F);
    io.MouseDown[0] = ((buttons_down_ | std::exchange(buttons_pressed_, 0)) & SDL_BUTTON_LMASK) != 0;
    ImGui::NewFrame();
}

void ImGuiOverlay::end_frame(DrawList& list) {
    ImGui::Render();
    // Blending straight colours over a clear picture leaves premultiplied ones.
    std::ranges::fill(picture_.pixels(), Color{});
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int index = 0; index < data.CmdListsCount; ++index) {
        draw_triangles(renderer_.get(), font_.get(), *data.CmdLists[index]);
    }
    SDL_RenderFlush(renderer_.get());
    std::ranges::copy(picture_.pixels(), image_.edit().begin());
    const Size size = picture_.size();
    list.add(Quad{.source = PackedRect::of({0, 0, size.width, size.height}), .texture = list.use(image_)});
}

}  // namespace tierline::app
