#pragma once

#include <cstddef>
#include <vector>

#include <tierline/prepared_frame.hpp>

#include "sdl_gpu/owned.hpp"

namespace tierline::detail::gpu {

/// Of the textures that frames create.
inline constexpr SDL_GPUTextureFormat image_format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM;

/// The textures and the instances that prepared frames have put on a device.
class Resources {
public:
    explicit Resources(SDL_GPUDevice* device);

    /// Does all that comes before a frame's passes. After a failure, call `clear`.
    [[nodiscard]] bool update(const PreparedFrame& frame, SDL_GPUCommandBuffer* commands);
    void clear() { textures_.clear(); }

    /// Every slot must be bound, so for none it is one that no pixel shows.
    [[nodiscard]] SDL_GPUTextureSamplerBinding binding(TextureId id) const;
    [[nodiscard]] SDL_GPUBuffer* instances() const { return instances_.buffer.get(); }

private:
    struct Held {
        Owned<SDL_GPUTexture> texture;
        TextureKind kind = TextureKind::image;
    };
    template <class T>
    struct Sized {
        Owned<T> buffer;
        std::size_t capacity = 0;
    };

    [[nodiscard]] bool create(const NewTexture& texture);
    [[nodiscard]] std::size_t bytes_of(const Upload& upload) const;
    /// Makes both buffers large enough.
    [[nodiscard]] bool reserve(std::size_t transfer_bytes, std::size_t instance_bytes);
    [[nodiscard]] bool upload(const PreparedFrame& frame, SDL_GPUCommandBuffer* commands);

    SDL_GPUDevice* device_;
    Owned<SDL_GPUSampler> nearest_, linear_;
    std::vector<Held> textures_;  ///< By their ids.
    Sized<SDL_GPUTransferBuffer> transfer_;
    Sized<SDL_GPUBuffer> instances_;
};

}  // namespace tierline::detail::gpu
