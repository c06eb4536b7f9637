#pragma once

// Palettes, colour matrices and the game's own shaders. See docs/materials.md.

#include <array>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <tierline/color.hpp>
#include <tierline/detail/api.hpp>
#include <tierline/image.hpp>
#include <tierline/result.hpp>
#include <tierline/time.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

namespace detail {
struct MaterialData;
struct MaterialAccess;
}  // namespace detail

/// New colours for some entries of indexed art. Other entries, transparent pixels and art that is not indexed keep
/// their own colours.
struct Palette {
    int first = 0;  ///< The entry that gets the first colour.
    std::vector<Color> colors{};
    /// Unless it is zero, the colours cycle: each moves to the next entry after this time on the task's clock, or to
    /// the previous entry if it is negative.
    Duration step{};
};

/// Makes each colour channel a weighted sum of red, green and blue, plus an offset. Channels go from 0 to 1, and are
/// clamped to that range. Alpha stays as it is.
struct TIERLINE_API ColorMatrix {
    /// Three weights and the offset. Each is rounded to 1/2048, and must lie between -15 and 15.
    using Row = std::array<float, 4>;
    Row red{1, 0, 0, 0}, green{0, 1, 0, 0}, blue{0, 0, 1, 0};

    /// 0 is grey, 1 changes nothing, and more is more vivid.
    [[nodiscard]] static ColorMatrix saturation(float amount);
    [[nodiscard]] static ColorMatrix grey() { return saturation(0); }
    [[nodiscard]] static ColorMatrix sepia();
    /// Multiplies the channels. Unlike a tint, a factor above 1 brightens.
    [[nodiscard]] static ColorMatrix scale(float r, float g, float b);

    /// What a material with this matrix makes of a colour.
    [[nodiscard]] Color apply(Color color) const;
    friend bool operator==(const ColorMatrix&, const ColorMatrix&) = default;
};

/// Applies `first`, and then `second`, with no clamping in between.
[[nodiscard]] TIERLINE_API ColorMatrix operator*(const ColorMatrix& second, const ColorMatrix& first);
/// Interpolates. A fraction outside 0 to 1 is clamped.
[[nodiscard]] TIERLINE_API ColorMatrix mix(const ColorMatrix& from, const ColorMatrix& to, float fraction);

/// The game's own fragment function, in GLSL ES 3.00. Copies name one shader, which a back end compiles once.
///
///     const Shader pulse{"vec4 fragment(vec2 uv) { return picture(uv) * (0.6 + 0.4 * sin(time * 4.0)); }"};
class TIERLINE_API Shader {
public:
    /// Names no shader.
    Shader() = default;
    /// The name, such as that of a file, is for the message if the source does not compile.
    explicit Shader(std::string source, std::string name = "shader");

    explicit operator bool() const { return text_ != nullptr; }
    /// Both are empty for no shader.
    [[nodiscard]] const std::string& source() const;
    [[nodiscard]] const std::string& name() const;
    /// Whether both name one shader.
    friend bool operator==(const Shader&, const Shader&) = default;

private:
    friend struct detail::MaterialAccess;
    struct Text;
    std::shared_ptr<const Text> text_;
};

/// The steps of a material, in their order. The filter comes between the matrix and the shader, and the tint is last.
struct MaterialStyle {
    // With braces here, g++ 12 gives the game a false warning about an uninitialised vector.
    Palette palette = Palette();
    ColorMatrix matrix{};
    /// A back end with no shaders leaves this step out, and returns `unsupported`.
    Shader shader{};
    /// These two are for the shader to read.
    std::array<float, 8> parameters{};
    Image second_image{};
};

/// A counted reference to a style. Copies name the same material, and see each other's changes. A list keeps a material
/// as it was when the list was filled.
///
///     const Material grey = *Material::make({.matrix = ColorMatrix::grey()});
///     scene.set_material(tank, grey);
class TIERLINE_API Material {
public:
    /// Names no material.
    constexpr Material() = default;
    /// Refuses a palette outside the entries 0 to 255, and a number that is not finite or is out of range.
    static Result<Material> make(MaterialStyle style);

    // These are constexpr, so that a `View` or a `Placement` can be a constant.
    constexpr Material(const Material& other) : data_(other.data_) {
        if (data_ != nullptr) retain();
    }
    constexpr Material(Material&& other) noexcept : data_(std::exchange(other.data_, nullptr)) {}
    constexpr Material& operator=(Material other) noexcept {
        std::swap(data_, other.data_);
        return *this;
    }
    constexpr ~Material() {
        if (data_ != nullptr) release();
    }

    constexpr explicit operator bool() const { return data_ != nullptr; }
    /// A default style for no material. Valid until the next change.
    [[nodiscard]] const MaterialStyle& style() const;

    /// Changes all that has this material, from the next draw on. It refuses what `make` does, and no material.
    /// No other thread may be drawing a scene that has the material.
    Status set(MaterialStyle style);
    /// The same for one part of the style.
    Status set_matrix(const ColorMatrix& matrix);
    Status set_parameters(const std::array<float, 8>& parameters);

    /// Whether both name one material.
    friend constexpr bool operator==(const Material&, const Material&) = default;

private:
    friend struct detail::MaterialAccess;
    void retain() const noexcept;
    void release() noexcept;
    detail::MaterialData* data_ = nullptr;
};

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
