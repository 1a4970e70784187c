// Reading and writing files and pictures.
#include <fcntl.h>
#include <libdeflate.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <turbojpeg.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <random>

#include "fixtures.hpp"
#include "io/image/decode.hpp"

namespace pinhole::test {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

std::string big_endian(std::uint32_t number) { return little_endian(__builtin_bswap32(number)); }

std::string png_chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    return big_endian(data.size()) + body + big_endian(libdeflate_crc32(0, body.data(), body.size()));
}

/// One row high, stored without compression.
std::string png_of(std::uint32_t width, char depth, char type, const std::string& rows, const std::string& chunks = "",
                   char interlace = 0) {
    const auto size = static_cast<std::uint16_t>(rows.size());
    const std::string stored = "\x78\x01\x01" + little_endian(size, static_cast<std::uint16_t>(~size)) + rows +
                               big_endian(libdeflate_adler32(1, rows.data(), rows.size()));
    return "\x89PNG\r\n\x1a\n" +
           png_chunk("IHDR", big_endian(width) + big_endian(1) + std::string{depth, type, 0, 0, interlace}) + chunks +
           png_chunk("IDAT", stored) + png_chunk("IEND", "");
}

std::string jpeg_of(const Image& image, int format) {
    tjhandle encoder = tjInitCompress();
    unsigned char* bytes = nullptr;
    unsigned long size = 0;
    tjCompress2(encoder, &image.at(0, 0).r, image.width(), 0, image.height(), format, &bytes, &size, TJSAMP_444, 100,
                0);
    std::string file(bytes, bytes + size);
    tjFree(bytes);
    tjDestroy(encoder);
    return file;
}

Image noise(int width, int height) {
    std::mt19937 random(width);
    Image image(width, height);
    for (Pixel& pixel : image.pixels()) pixel = std::bit_cast<Pixel>(static_cast<std::uint32_t>(random()));
    return image;
}

}  // namespace

TEST_CASE_FIXTURE(Scratch, "only regular files are read") {
    ::mkfifo((*this / "pipe").c_str(), 0600);
    CHECK_THROWS_WITH_AS(read("pipe"), doctest::Contains("a pipe"), Error);
    CHECK_THROWS_WITH_AS(read("."), doctest::Contains("a folder"), Error);
    CHECK_THROWS_WITH_AS(read("absent"), doctest::Contains("absent: cannot open"), Error);
    CHECK_THROWS_WITH_AS(read_file("/dev/zero"), doctest::Contains("a device"), Error);
}

TEST_CASE_FIXTURE(Scratch, "writing makes folders, follows links and keeps permissions") {
    write("a/b/file", "first");
    fs::permissions(*this / "a/b/file", fs::perms{0660});
    fs::create_symlink("a/b/file", *this / "link");
    write("link", "second");
    CHECK(read("a/b/file") == "second");
    CHECK(fs::is_symlink(*this / "link"));
    CHECK(fs::status(*this / "a/b/file").permissions() == fs::perms{0660});

    fs::create_symlink("circle", *this / "circle");
    for (const char* name : {"circle", "a", "new/", "a/b/file/under"}) CHECK_THROWS_AS(write(name, "x"), Error);
}

TEST_CASE_FIXTURE(Scratch, "a write that fails leaves the earlier file and nothing else") {
    write("out/file", "earlier");
    rlimit usual{};
    ::getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{4, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    ::setrlimit(RLIMIT_FSIZE, &tight);
    std::string message;
    try {
        write("out/file", "more than four bytes");
    } catch (const Error& error) {
        message = error.what();
    }
    ::setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    CHECK_SAYS(message, "out/file: cannot write");
    CHECK(read("out/file") == "earlier");
    CHECK(std::distance(fs::directory_iterator(*this / "out"), {}) == 1);
}

TEST_CASE_FIXTURE(Scratch, "pipes and open descriptors are written to, not replaced") {
    ::mkfifo((*this / "pipe").c_str(), 0600);
    const int reader = ::open((*this / "pipe").c_str(), O_RDONLY | O_NONBLOCK);
    write("pipe", "abc");
    std::string got(9, ' ');
    CHECK(::read(reader, got.data(), got.size()) == 3);
    ::close(reader);

    write("log", "first ");
    const int log = ::open((*this / "log").c_str(), O_WRONLY | O_APPEND);
    write_file("/dev/fd/" + std::to_string(log), "second");
    ::close(log);
    CHECK(read("log") == "first second");
}

TEST_CASE_FIXTURE(Scratch, "a saved PNG is RGBA and loads as it was") {
    for (const Image& image : {noise(1, 1), noise(37, 5), noise(2, 300)}) {
        save_png(image, *this / "a.jpg");
        CHECK(load_image(*this / "a.jpg") == image);
        CHECK(read("a.jpg").substr(24, 2) == "\x08\x06");
        Image quick(image.width(), image.height());
        CHECK(decode_own_png(read("a.jpg"), quick));
        // With a chunk of another kind in it, libpng reads it.
        CHECK(decode_image(read("a.jpg").insert(33, png_chunk("tEXt", "a\0b"s))) == image);
    }
    CHECK_THROWS_AS(encode_png(Image()), Error);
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
    const std::string jpeg = jpeg_of(Image(9, 9, {200, 100, 50, 255}), TJPF_RGBA);
    for (const std::string& file :
         {jpeg, replaced(jpeg, "\xff\xda", "stray\xff\xda"), jpeg_of(Image(9, 9, {250, 125, 63, 204}), TJPF_CMYK)}) {
        const Pixel pixel = decode_image(file).at(8, 8);
        CHECK(std::max({std::abs(pixel.r - 200), std::abs(pixel.g - 100), std::abs(pixel.b - 50), 255 - pixel.a}) <= 2);
    }
    CHECK(decode_image("P6 1 1 255\n\x01\x02\x03").at(0, 0) == Pixel{1, 2, 3, 255});
    CHECK(decode_image("\0\0\x02\0\0\0\0\0\0\0\0\0\x01\0\x01\0\x20\x08\x03\x02\x01\x04"s).at(0, 0) ==
          Pixel{1, 2, 3, 4});
}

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

TEST_CASE("an oversized or cut picture is refused") {
    for (const std::string& file :
         {png_of(16385, 8, 0, "\0"s), png_of(2'000'000'000, 8, 6, "\0"s), "P6 16385 16385 255\n"s,
          replaced(jpeg_of(noise(8, 8), TJPF_RGBA), "\x08\0\x08\0\x08"s, "\x08\x7f\0\x7f\0"s)}) {
        CHECK_THROWS_WITH_AS(decode_image(file), doctest::Contains("16384"), Error);
    }
    const std::string jpeg = jpeg_of(noise(64, 64), TJPF_RGBA);
    for (const std::string& file : {as_text(encode_png(noise(64, 64))), jpeg,
                                    replaced(jpeg, "\xff\xda", "stray\xff\xda"), "P6 9 9 255\n" + std::string(243, 'x'),
                                    "\0\0\x02\0\0\0\0\0\0\0\0\0\x09\0\x09\0\x20\x08"s + std::string(324, 'x')}) {
        CHECK_NOTHROW(decode_image(file));
        for (const std::size_t size : {std::size_t{3}, file.size() / 2})
            CHECK_THROWS_AS(decode_image(file.substr(0, size)), Error);
    }
}

#if PINHOLE_WEBP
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
#else
TEST_CASE("a build without WebP says so") {
    CHECK_THROWS_WITH_AS(encode_webp(noise(1, 1)), doctest::Contains("PINHOLE_WEBP"), Error);
}
#endif

}  // namespace pinhole::test
