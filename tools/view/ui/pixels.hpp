// Work on the window's memory. Two pictures that meet in one call have the same order of channels.
#pragma once

#include "pinhole/image.hpp"

namespace pinhole::view {

ImageView part_of(const ImageView& whole, const Rect& area);
void copy_rows(const ImageView& from, const ImageView& to);
/// Both have the same size.
void lay_over(const Image& front, const ImageView& behind);
/// A window has no alpha, so a picture that has some is laid on gray.
void make_opaque(const ImageView& picture);
/// Enlarges by repeating pixels.
void stretch(const Image& small, const ImageView& to);
/// Paints the pixels that lie outside the opaque part of `mask`, and within `reach` of it.
void draw_rim(const Image& mask, Pixel color, int reach, const ImageView& picture);

}  // namespace pinhole::view
