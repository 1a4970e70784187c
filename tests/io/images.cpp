// Reading and writing pictures.
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <tbb/task_arena.h>
// clang-format off
#include <cstdio>
#include <jpeglib.h>
// clang-format on
#if PINHOLE_WEBP
#include <webp/demux.h>
#endif

#include <algorithm>
#include <random>

#include "fixtures.hpp"
#include "io/image/decode.hpp"

namespace pinhole::test {
namespace {

using namespace std::string_literals;

std::string big_endian(std::uint32_t number) { return little_endian(__builtin_bswap32(number)); }

const unsigned char* bytes_of(const std::string& text) { return reinterpret_cast<const unsigned char*>(text.data()); }

std::string png_chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    return big_endian(data.size()) + body + big_endian(crc32_gzip_refl(0, bytes_of(body), body.size()));
}

/// One row high, stored without compression.
std::string png_of(std::uint32_t width, char depth, char type, const std::string& rows, const std::string& chunks = "",
                   char interlace = 0) {
    const auto size = static_cast<std::uint16_t>(rows.size());
    const std::string stored = "\x78\x01\x01" + little_endian(size, static_cast<std::uint16_t>(~size)) + rows +
                               big_endian(isal_adler32(1, bytes_of(rows), rows.size()));
    return "\x89PNG\r\n\x1a\n" +
           png_chunk("IHDR", big_endian(width) + big_endian(1) + std::string{depth, type, 0, 0, interlace}) + chunks +
           png_chunk("IDAT", stored) + png_chunk("IEND", "");
}

std::string jpeg_of(Image image, J_COLOR_SPACE colors = JCS_EXT_RGBA, int across = 1, int down = 1) {
    jpeg_error_mgr errors{};
    jpeg_compress_struct jpeg{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    unsigned char* bytes = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = image.width(), jpeg.image_height = image.height();
    jpeg.input_components = 4, jpeg.in_color_space = colors;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg.comp_info[0].h_samp_factor = across, jpeg.comp_info[0].v_samp_factor = down;
    jpeg_start_compress(&jpeg, TRUE);
    for (int y = 0; y < image.height(); ++y) {
        JSAMPROW row = &image.at(0, y).r;
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    std::string file(bytes, bytes + size);
    std::free(bytes);
    return file;
}

Image noise(int width, int height) {
    std::mt19937 random(width);
    Image image(width, height);
    for (Pixel& pixel : image.pixels()) pixel = std::bit_cast<Pixel>(static_cast<std::uint32_t>(random()));
    return image;
}

}  // namespace

TEST_CASE_FIXTURE(Scratch, "a saved PNG is RGBA and loads as it was") {
    for (const Image& image : {noise(1, 1), noise(37, 5), noise(2, 300)}) {
        save_png(image, *this / "a.jpg");
        CHECK(load_image(*this / "a.jpg") == image);
        CHECK(read("a.jpg").substr(24, 2) == "\x08\x06");
    }
    CHECK_THROWS_AS(encode_png(Image()), Error);
}

TEST_CASE("a PNG of several bands is whole, and the same on any number of threads") {
    std::mt19937 random(5);
    for (const auto& [width, height] : {std::pair{16384, 17}, {700, 400}, {32, 4100}}) {
        // Noise that cannot be packed, then long runs, then a few marks.
        Image image = noise(width, height);
        std::ranges::fill(image.pixels().subspan(random() % image.pixels().size() / 2), Pixel{9, 9, 9, 255});
        for (int mark = 0; mark < 50; ++mark) image.pixels()[random() % image.pixels().size()] = red;
        const std::vector<std::uint8_t> png = encode_png(image);
        CHECK(decode_image(as_text(png)) == image);
        CHECK(tbb::task_arena(1).execute([&] { return encode_png(image); }) == png);

        // libpng forgives a wrong checksum at the end, so a strict inflater has a look too.
        std::string stream, rows((4 * width + 1) * height, '\0');
        for (std::size_t at = 33, size = 0; at < png.size(); at += size + 12) {
            size = png[at + 1] << 16 | png[at + 2] << 8 | png[at + 3];
            stream.append(&png[at + 8], &png[at + 8] + size);
        }
        const std::string checksum = stream.substr(stream.size() - 4);
        const auto inflater = std::make_unique<inflate_state>();
        isal_inflate_init(inflater.get());
        inflater->crc_flag = ISAL_ZLIB;
        inflater->next_in = reinterpret_cast<std::uint8_t*>(stream.data()), inflater->avail_in = stream.size();
        inflater->next_out = reinterpret_cast<std::uint8_t*>(rows.data()), inflater->avail_out = rows.size();
        CHECK(isal_inflate_stateless(inflater.get()) == ISAL_DECOMP_OK);
        CHECK(checksum == big_endian(isal_adler32(1, bytes_of(rows), rows.size())));
    }
}

TEST_CASE("ids and depths") {
    const std::vector<std::uint16_t> ids{0, 0x1212, 0x8080, 0xffff};
    const std::string png = as_text(encode_gray_png(ids, 2, 2));
    CHECK(png.substr(24, 2) == "\x10\0"s);
    CHECK(decode_image(png).at(1, 0).r == 0x12);
    CHECK(decode_image(png).at(0, 1).r == 0x80);
    CHECK(decode_image(as_text(encode_gray_png(std::vector<std::uint16_t>{0x0100}, 1, 1))).at(0, 0).r == 1);
    CHECK_THROWS_AS(encode_gray_png(ids, 2, 3), Error);
    CHECK(as_text(encode_pfm(std::vector<float>{1, 2, 3, 4}, 2, 2)) ==
          "Pf\n2 2\n-1.0\n" + little_endian(3.F, 4.F, 1.F, 2.F));
}

TEST_CASE("every type of PNG is read as stored") {
    const auto last = [](const std::string& png) { return decode_image(png).pixels().back(); };
    CHECK(last(png_of(2, 1, 0, "\0\x40"s)) == Pixel{255, 255, 255, 255});
    CHECK(last(png_of(2, 8, 6, "\x01\x01\x02\x03\x04\x01\x01\x01\x01"s)) == Pixel{2, 3, 4, 5});
    CHECK(last(png_of(1, 8, 4, "\0\x10\x20"s)) == Pixel{16, 16, 16, 32});
    CHECK(last(png_of(1, 16, 2, "\0\x10\x10\x20\x20\x30\x30"s, png_chunk("gAMA", big_endian(100000)))) ==
          Pixel{16, 32, 48, 255});
    CHECK(last(png_of(1, 4, 3, "\0\x10"s, png_chunk("PLTE", "abcdef") + png_chunk("tRNS", "\xff\x07"))) ==
          Pixel{'d', 'e', 'f', 7});
    CHECK(last(png_of(2, 8, 0, "\0\x01\0\x02"s, "", 1)) == Pixel{2, 2, 2, 255});
}

TEST_CASE("JPEG, TGA and PNM") {
    const Image orange(9, 9, {200, 100, 50, 255});
    const std::string jpeg = jpeg_of(orange);
    for (const std::string& file :
         {jpeg, replaced(jpeg, "\xff\xda", "stray\xff\xda"), jpeg_of(Image(9, 9, {250, 125, 63, 204}), JCS_CMYK),
          jpeg_of(orange, JCS_EXT_RGBA, 4, 2), jpeg_of(orange, JCS_EXT_RGBA, 1, 4), jpeg_of(orange, JCS_EXT_RGBA, 3, 1),
          as_text(encode_jpeg(orange, 97))}) {
        const Pixel pixel = decode_image(file).at(8, 8);
        CHECK(std::max({std::abs(pixel.r - 200), std::abs(pixel.g - 100), std::abs(pixel.b - 50), 255 - pixel.a}) <= 2);
    }
#if PINHOLE_STB
    CHECK(decode_image("P6 1 1 255\n\x01\x02\x03").at(0, 0) == Pixel{1, 2, 3, 255});
    CHECK(decode_image("P6 # 255\n1 1 15\n\x01\x08\x0f").at(0, 0) == Pixel{17, 136, 255, 255});
    CHECK(decode_image("P5 1 1 1\n\x01").at(0, 0) == Pixel{255, 255, 255, 255});
    CHECK(decode_image("\0\0\x02\0\0\0\0\0\0\0\0\0\x01\0\x01\0\x20\x08\x03\x02\x01\x04"s).at(0, 0) ==
          Pixel{1, 2, 3, 4});
#else
    CHECK_THROWS_WITH_AS(decode_image("P5 1 1 1\n\x01"), doctest::Contains("without stb"), Error);
#endif
}

TEST_CASE("a JPEG's harmless fault hides no later one") {
    const std::string jpeg = jpeg_of(noise(64, 64)), thumbnail = jpeg_of(noise(8, 8));
    const auto size = static_cast<std::uint32_t>(thumbnail.size() + 2);
    const std::string awkward = "\xff\xd8\xff\xe1" + big_endian(size).substr(2) + thumbnail + "stray" + jpeg.substr(2);
    CHECK(decode_image(awkward) == decode_image(jpeg));
    const std::string cut = awkward.substr(0, awkward.size() - 2000);
    for (const std::string& file : {cut, cut + "\xff\xd9", replaced(jpeg, "\xff\xdb", "\0\0\xff\xe5"s)}) {
        CHECK_THROWS_AS(decode_image(file), Error);
    }
}

TEST_CASE("a JPEG lays what is translucent on white, and shrinks with its quality") {
    const Pixel pixel = decode_image(as_text(encode_jpeg(Image(3, 3, {0, 0, 0, 51})))).at(1, 1);
    CHECK(pixel == Pixel{204, 204, 204, 255});
    CHECK(encode_jpeg(noise(64, 64), 20).size() < encode_jpeg(noise(64, 64)).size() / 2);
    CHECK_THROWS_AS(encode_jpeg(noise(1, 1), 0), Error);
}

#if PINHOLE_STB
TEST_CASE("a BMP has all the colors of its palette, and black past its end") {
    const std::uint16_t one = 1, four = 4, eight = 8;
    const std::string indices("\0\1\2\xc8", 4);
    const std::string windows = little_endian(62, 40, 4, 1, one, eight, 0, 0, 0, 0, 2, 0, 0xff0000, 0x00ff00);
    const std::string os2 = little_endian(32, 12, four, one, one, eight) + "\0\0\xff\0\xff\0"s;
    for (const std::string& headers : {windows, os2}) {
        const Image image = decode_image("BM" + little_endian(0, 0) + headers + indices);
        constexpr Pixel black{0, 0, 0, 255};
        CHECK(std::ranges::equal(image.pixels(), std::array{red, green, black, black}));
    }
}

TEST_CASE("what stb_image would crash or hang on is refused by name") {
    CHECK_THROWS_WITH_AS(decode_image("P6 90 90 65535\n" + std::string(48600, 'x')), doctest::Contains("16-bit PNM"),
                         Error);
    CHECK_THROWS_WITH_AS(decode_image("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 9\n\x02\x02\0\x09"s),
                         doctest::Contains("HDR"), Error);
}
#endif

TEST_CASE("an oversized or cut picture is refused") {
    const auto is_read = [](const std::string& file) { return PINHOLE_STB || file[0] == '\x89' || file[0] == '\xff'; };
    for (const std::string& file :
         {png_of(16385, 8, 0, "\0"s), png_of(2'000'000'000, 8, 6, "\0"s), "P6 16385 16385 255\n"s,
          replaced(jpeg_of(noise(8, 8)), "\x08\0\x08\0\x08"s, "\x08\x7f\0\x7f\0"s)}) {
        if (is_read(file)) CHECK_THROWS_WITH_AS(decode_image(file), doctest::Contains("16384"), Error);
    }
    const std::string jpeg = jpeg_of(noise(64, 64));
    for (const std::string& file : {as_text(encode_png(noise(64, 64))), jpeg,
                                    replaced(jpeg, "\xff\xda", "stray\xff\xda"), "P6 9 9 255\n" + std::string(243, 'x'),
                                    "\0\0\x02\0\0\0\0\0\0\0\0\0\x09\0\x09\0\x20\x08"s + std::string(324, 'x')}) {
        if (is_read(file)) CHECK_NOTHROW(decode_image(file));
        for (const std::size_t size : {std::size_t{3}, file.size() / 2})
            CHECK_THROWS_AS(decode_image(file.substr(0, size)), Error);
    }
}

#if PINHOLE_WEBP
/// As libwebp plays them.
static std::vector<Image> frames_of(const std::vector<std::uint8_t>& file) {
    const WebPData data{file.data(), file.size()};
    WebPAnimDecoder* player = WebPAnimDecoderNew(&data, nullptr);
    WebPAnimInfo info{};
    REQUIRE(WebPAnimDecoderGetInfo(player, &info) != 0);
    std::vector<Image> frames;
    std::uint8_t* pixels = nullptr;
    for (int time = 0; WebPAnimDecoderGetNext(player, &pixels, &time) != 0;) {
        Image& frame = frames.emplace_back(info.canvas_width, info.canvas_height);
        std::memcpy(frame.pixels().data(), pixels, frame.pixels().size_bytes());
    }
    WebPAnimDecoderDelete(player);
    return frames;
}

TEST_CASE("WebP is lossless, and three frames at 30 a second last 100 ms") {
    const Image image = noise(20, 10);
    CHECK(decode_image(as_text(encode_webp(image))) == image);
    CHECK_THROWS_WITH_AS(encode_webp(Image(16384, 1)), doctest::Contains("16383"), Error);

    WebpAnimation animation(30);
    CHECK_THROWS_AS(animation.encode(), Error);
    for (int frame = 0; frame < 3; ++frame) animation.add(image);
    CHECK_THROWS_AS(animation.add(noise(5, 5)), Error);
    const std::string file = as_text(animation.encode());
    std::vector<int> durations;
    for (auto at = file.find("ANMF"); at != std::string::npos; at = file.find("ANMF", at + 1))
        durations.push_back(file[at + 20]);
    CHECK(durations == std::vector<int>{33, 34, 33});
}

TEST_CASE("an animation stores only what changes, and plays back whole") {
    std::mt19937 random(3);
    std::vector<Image> frames{noise(21, 13)};
    WebpAnimation animation(30);
    std::vector<std::function<void()>> slow_parts{animation.add_later(frames[0])};
    for (int frame = 1; frame < 30; ++frame) {
        Image& image = frames.emplace_back(Image(frames.back()));
        for (int mark = 0; mark < frame % 3; ++mark) image.pixels()[random() % image.pixels().size()].a ^= 0x55;
        slow_parts.push_back(animation.add_later(image));
    }
    std::for_each(slow_parts.rbegin(), slow_parts.rend(), [](const auto& part) { part(); });
    const std::vector<std::uint8_t> file = animation.encode();
    CHECK(file.size() < 10 * encode_webp(frames[0]).size());
    CHECK(frames_of(file) == frames);
}

TEST_CASE("lossy WebP is smaller, and keeps its alpha") {
    const Image image = noise(40, 40);
    CHECK(encode_webp(image, 30).size() < encode_webp(image).size() / 2);
    WebpAnimation animation(30, 90);
    for (const Pixel color : {Pixel{200, 100, 50, 77}, blue}) animation.add(Image(9, 9, color));
    const Pixel pixel = frames_of(animation.encode()).at(0).at(4, 4);
    CHECK((pixel.a == 77 && std::abs(pixel.r - 200) < 5));
}
#else
TEST_CASE("a build without WebP says so") {
    CHECK_THROWS_WITH_AS(encode_webp(noise(1, 1)), doctest::Contains("PINHOLE_WEBP"), Error);
}
#endif

}  // namespace pinhole::test
