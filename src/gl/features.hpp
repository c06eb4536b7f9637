#pragma once

#include <string>
#include <string_view>

namespace tierline::detail::gl {

/// Which OpenGL a context is. To name state that it lacks is an error, which the game's `glGetError` would find.
struct Features {
    bool embedded = false;       ///< OpenGL ES or WebGL.
    bool web = false;            ///< WebGL.
    bool compatibility = false;  ///< It has the fixed functions of OpenGL 1.
    int version = 0;             ///< 33 for version 3.3.
    std::string extensions;      ///< Each has a space before and after it.

    [[nodiscard]] bool desktop_since(int first) const { return !embedded && version >= first; }
    [[nodiscard]] bool embedded_since(int first) const { return embedded && version >= first; }
    /// The name has no "GL_".
    [[nodiscard]] bool has(std::string_view extension) const {
        return extensions.find(std::string{" GL_"}.append(extension).append(" ")) != std::string::npos;
    }
};

}  // namespace tierline::detail::gl
