// JPEG in and out, by libjpeg's own interface: TurboJPEG's tells only of a file's first problem, and refuses unusual
// sampling. libjpeg leaves by longjmp, so whatever needs destroying is a member.
// Each of these headers needs the one before it.
// clang-format off
#include <cstdio>
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include <array>
#include <csetjmp>
#include <cstdlib>
#include <string>
#include <vector>

#include "image/image_size.hpp"
#include "io/image/decode.hpp"
#include "io/image/quality.hpp"
#include "pinhole/io.hpp"

namespace pinhole {
namespace {

struct JpegErrors : jpeg_error_mgr {
    JpegErrors() {
        jpeg_std_error(this);
        error_exit = give_up;
        emit_message = on_warning;
    }

    static void give_up(j_common_ptr jpeg) {
        auto& errors = *static_cast<JpegErrors*>(jpeg->err);
        errors.format_message(jpeg, errors.message.data());
        std::longjmp(errors.way_out, 1);
    }

    /// Stray bytes between markers are common and harmless, but lost pixels are only a warning too.
    static void on_warning(j_common_ptr jpeg, int /*level*/) {
        const int code = jpeg->err->msg_code;
        if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
            code == JWRN_MUST_RESYNC) {
            give_up(jpeg);
        }
    }

    std::jmp_buf way_out{};
    std::array<char, JMSG_LENGTH_MAX> message{};
};

class JpegDecoder {
public:
    JpegDecoder() { jpeg_.err = &errors_; }
    ~JpegDecoder() { jpeg_destroy_decompress(&jpeg_); }
    JpegDecoder(const JpegDecoder&) = delete;
    JpegDecoder& operator=(const JpegDecoder&) = delete;

    Image decode(std::string_view bytes) {
        if (setjmp(errors_.way_out) != 0) {
            throw Error(errors_.msg_code == JWRN_JPEG_EOF ? cut_short
                                                          : std::string("a damaged JPEG: ") + errors_.message.data());
        }
        jpeg_create_decompress(&jpeg_);
        jpeg_.progress = &progress_;
        jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
        jpeg_read_header(&jpeg_, TRUE);
        const int width = static_cast<int>(jpeg_.image_width), height = static_cast<int>(jpeg_.image_height);
        check_claim(width, height, bytes);
        image_ = Image(width, height);
        if (jpeg_.out_color_space != JCS_CMYK) jpeg_.out_color_space = JCS_EXT_RGBA;
        jpeg_.dct_method = JDCT_ISLOW;  // It gives the same bytes on every instruction set.
        jpeg_start_decompress(&jpeg_);
        while (jpeg_.output_scanline < jpeg_.output_height) {
            JSAMPROW row = &image_.at(0, static_cast<int>(jpeg_.output_scanline)).r;
            jpeg_read_scanlines(&jpeg_, &row, 1);
        }
        if (jpeg_.out_color_space == JCS_CMYK) apply_black_ink();
        jpeg_finish_decompress(&jpeg_);
        return std::move(image_);
    }

private:
    /// Each scan of a few bytes can cost a pass over the whole picture.
    static void limit_scans(j_common_ptr jpeg) {
        constexpr int most_scans = 500;
        if (reinterpret_cast<j_decompress_ptr>(jpeg)->input_scan_number <= most_scans) return;
        jpeg->err->msg_code = JERR_BAD_PROG_SCRIPT;
        jpeg->err->msg_parm.i[0] = most_scans + 1;
        JpegErrors::give_up(jpeg);
    }

    void apply_black_ink() {
        for (Pixel& pixel : image_.pixels()) {
            const auto under_black = [&](int ink) { return static_cast<std::uint8_t>((ink * pixel.a + 127) / 255); };
            pixel = {under_black(pixel.r), under_black(pixel.g), under_black(pixel.b), 255};
        }
    }

    JpegErrors errors_;
    jpeg_progress_mgr progress_{limit_scans, 0, 0, 0, 0};
    jpeg_decompress_struct jpeg_{};
    Image image_;
};

class JpegEncoder {
public:
    JpegEncoder() { jpeg_.err = &errors_; }
    ~JpegEncoder() {
        jpeg_destroy_compress(&jpeg_);
        std::free(file_);
    }
    JpegEncoder(const JpegEncoder&) = delete;
    JpegEncoder& operator=(const JpegEncoder&) = delete;

    std::vector<std::uint8_t> encode(const Image& image, int quality) {
        row_.resize(image.width());
        if (setjmp(errors_.way_out) != 0) {
            file_ = nullptr;  // libjpeg may have moved it, and does not say where.
            throw Error(std::string("libjpeg could not encode the picture: ") + errors_.message.data());
        }
        jpeg_create_compress(&jpeg_);
        jpeg_mem_dest(&jpeg_, &file_, &size_);
        jpeg_.image_width = image.width();
        jpeg_.image_height = image.height();
        jpeg_.input_components = 4;
        jpeg_.in_color_space = JCS_EXT_RGBX;
        jpeg_set_defaults(&jpeg_);
        jpeg_set_quality(&jpeg_, quality, TRUE);
        // Color at half resolution bleeds across a render's hard edges, which no high quality would mend.
        if (quality >= 90) jpeg_.comp_info[0].h_samp_factor = jpeg_.comp_info[0].v_samp_factor = 1;
        jpeg_start_compress(&jpeg_, TRUE);
        while (jpeg_.next_scanline < jpeg_.image_height) {
            JSAMPROW row = on_white(&image.at(0, static_cast<int>(jpeg_.next_scanline)));
            jpeg_write_scanlines(&jpeg_, &row, 1);
        }
        jpeg_finish_compress(&jpeg_);
        return {file_, file_ + size_};
    }

private:
    JSAMPROW on_white(const Pixel* pixels) {
        for (Pixel& out : row_) {
            const Pixel in = *pixels++;
            const auto mix = [&](int value) {
                return static_cast<std::uint8_t>(255 - ((255 - value) * in.a + 127) / 255);
            };
            out = in.a == 255 ? in : Pixel{mix(in.r), mix(in.g), mix(in.b), 255};
        }
        return &row_[0].r;
    }

    JpegErrors errors_;
    jpeg_compress_struct jpeg_{};
    std::vector<Pixel> row_;
    unsigned char* file_ = nullptr;
    unsigned long size_ = 0;
};

}  // namespace

Image decode_jpeg(std::string_view bytes) { return JpegDecoder().decode(bytes); }

std::vector<std::uint8_t> encode_jpeg(const Image& image, int quality) {
    check_image_size(image.width(), image.height());
    check_quality(quality);
    return JpegEncoder().encode(image, quality);
}

}  // namespace pinhole
