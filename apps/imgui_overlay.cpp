#include "imgui_overlay.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include <imgui.h>

#include "backend.hpp"

namespace tierline::app {
namespace {

constexpr std::array<std::pair<std::string_view, ImGuiKey>, 6> editing_keys{{{"Backspace", ImGuiKey_Backspace},
                                                                             {"Delete", ImGuiKey_Delete},
                                                                             {"Left", ImGuiKey_LeftArrow},
                                                                             {"Right", ImGuiKey_RightArrow},
                                                                             {"Return", ImGuiKey_Enter},
                                                                             {"Escape", ImGuiKey_Escape}}};

void pass_key(std::string_view name, bool down) {
    for (const auto& [known, key] : editing_keys) {
        if (known != name) continue;
#if IMGUI_VERSION_NUM >= 18700
        ImGui::GetIO().AddKeyEvent(key, down);
#else
        ImGui::GetIO().KeyMap[key] = key;
        ImGui::GetIO().KeysDown[key] = down;
#endif
    }
}

SDL_Vertex vertex_of(const ImDrawVert& vertex) {
    const auto channel = [&](unsigned shift) {
        const auto byte = static_cast<Uint8>(vertex.col >> shift);
#if TIERLINE_SDL_VERSION == 2
        return byte;
#else
        return static_cast<float>(byte) / 255;
#endif
    };
    return {
        {vertex.pos.x, vertex.pos.y},
        {channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT), channel(IM_COL32_B_SHIFT), channel(IM_COL32_A_SHIFT)},
        {vertex.uv.x, vertex.uv.y}};
}

void draw_triangles(SDL_Renderer* renderer, SDL_Texture* font, const ImDrawList& triangles) {
    std::vector<SDL_Vertex> vertices(static_cast<std::size_t>(triangles.VtxBuffer.Size));
    std::ranges::transform(triangles.VtxBuffer, vertices.begin(), vertex_of);
    const std::vector<int> indices(triangles.IdxBuffer.begin(), triangles.IdxBuffer.end());
    for (const ImDrawCmd& command : triangles.CmdBuffer) {
        const auto [left, top, right, bottom] = command.ClipRect;
        const SDL_Rect clip{static_cast<int>(left), static_cast<int>(top), static_cast<int>(right - left),
                            static_cast<int>(bottom - top)};
        if (command.ElemCount == 0 || clip.w <= 0 || clip.h <= 0) continue;
        set_clip(renderer, clip);
        SDL_RenderGeometry(renderer, font, vertices.data(), triangles.VtxBuffer.Size, &indices[command.IdxOffset],
                           static_cast<int>(command.ElemCount));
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

bool ImGuiOverlay::handle(const Event& event) {
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    switch (event.kind) {
        case Event::Kind::move: io.MousePos = {event.at.x, event.at.y}; return false;
        case Event::Kind::press:
            if (event.button == Button::left) button_down_ = button_pressed_ = true;
            return io.WantCaptureMouse;
        case Event::Kind::release:
            if (event.button == Button::left) button_down_ = false;
            return false;
        case Event::Kind::wheel: io.MouseWheel += event.steps; return io.WantCaptureMouse;
        case Event::Kind::text: io.AddInputCharactersUTF8(event.text.c_str()); return io.WantTextInput;
        case Event::Kind::key_down: pass_key(event.text, true); return io.WantTextInput;
        case Event::Kind::key_up: pass_key(event.text, false); return false;
        default: return false;
    }
}

bool ImGuiOverlay::wants_text() const {
    ImGui::SetCurrentContext(context_);
    return ImGui::GetIO().WantTextInput;
}

void ImGuiOverlay::resize(Size size) {
    font_.reset();
    renderer_.reset();
    picture_ = Bitmap{size};
    image_ = value_of(assets_.add_image(picture_));
    surface_ = make_surface(picture_);
    renderer_ = own(SDL_CreateSoftwareRenderer(surface_.get()), "draw the inspector");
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
    io.MouseDown[0] = std::exchange(button_pressed_, false) || button_down_;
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
    flush(renderer_.get());
    std::ranges::copy(picture_.pixels(), image_.edit().begin());
    const Size size = picture_.size();
    list.add(Quad{.source = PackedRect::of({0, 0, size.width, size.height}), .texture = list.use(image_)});
}

}  // namespace tierline::app
