// The panels' fonts, colors and spacing.
#pragma once

#include <imgui.h>

#include "pinhole/image.hpp"

namespace pinhole::view {

namespace palette {
inline constexpr ImU32 panel = IM_COL32(30, 33, 43, 255), well = IM_COL32(22, 24, 32, 255);
inline constexpr ImU32 field = IM_COL32(47, 52, 67, 255), hovered = IM_COL32(62, 69, 88, 255);
inline constexpr ImU32 accent = IM_COL32(52, 115, 226, 255), bright = IM_COL32(116, 170, 255, 255);
inline constexpr ImU32 filled = IM_COL32(49, 92, 168, 255), sheen = IM_COL32(255, 255, 255, 20);
inline constexpr ImU32 text = IM_COL32(232, 235, 242, 255), quiet = IM_COL32(158, 167, 186, 255);
inline constexpr ImU32 error = IM_COL32(128, 34, 42, 255), warning = IM_COL32(104, 76, 18, 255);
inline constexpr ImU32 marker = IM_COL32(255, 236, 64, 255), clear = IM_COL32(0, 0, 0, 0);
inline constexpr ImU32 normal = IM_COL32(90, 225, 255, 255), light = IM_COL32(255, 170, 70, 255);
inline constexpr ImU32 span = IM_COL32(255, 125, 220, 255);
}  // namespace palette

/// Dear ImGui's number for the glyphs' texture. Those of the panels' pictures follow it.
inline constexpr std::size_t glyphs_id = 1;

enum class Font { plain, fixed };

/// Sets up the current Dear ImGui context for so many pixels to a point, and gives the texture of its glyphs.
Texture set_style(float scale);
ImFont* font(Font which);
/// A length given for a screen of ordinary density, in whole pixels of this one.
float points(float length);
Color to_color(ImU32 packed);

}  // namespace pinhole::view
