#include "io/model/gltf/buffers.hpp"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include <algorithm>

#include "geometry/big_arrays.hpp"
#include "io/files.hpp"
#include "io/model/text.hpp"

namespace pinhole::model::gltf {
namespace {

constexpr std::uint8_t no_digit = 64;
constexpr auto base64_digits = [] {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> digits{};
    digits.fill(no_digit);
    for (std::uint8_t i = 0; i < no_digit; ++i) digits[static_cast<unsigned char>(alphabet[i])] = i;
    digits['-'] = digits['+'], digits['_'] = digits['/'];
    return digits;
}();

std::string from_base64(std::string_view text, const Value& uri) {
    std::string bytes(text.size() * 3 / 4, '\0');
    char* next = bytes.data();
    std::uint32_t bits = 0, bit_count = 0;
    for (const char c : text) {
        const std::uint8_t digit = base64_digits[static_cast<unsigned char>(c)];
        if (digit == no_digit && (c == '=' || is_space(c))) continue;
        if (digit == no_digit) uri.fail("the data is not sound base64");
        bits = (bits & 0xff) << 6 | digit;
        if ((bit_count += 6) >= 8) *next++ = static_cast<char>(bits >> (bit_count -= 8) & 0xff);
    }
    bytes.resize(next - bytes.data());
    return bytes;
}

void undo_filter(const Value& filter, std::string& bytes, std::size_t count, std::size_t stride) {
    const std::string_view name = filter.text("NONE");
    if (name == "OCTAHEDRAL" && (stride == 4 || stride == 8))
        return meshopt_decodeFilterOct(bytes.data(), count, stride);
    if (name == "QUATERNION" && stride == 8) return meshopt_decodeFilterQuat(bytes.data(), count, stride);
    if (name == "EXPONENTIAL") return meshopt_decodeFilterExp(bytes.data(), count, stride);
    if (name != "NONE")
        filter.fail(fmt::format("the filter \"{}\" is not read, at a stride of {}", printable(name), stride));
}

}  // namespace

bool is_data_uri(std::string_view uri) { return is_keyword(uri.substr(0, 5), "data:"); }

std::string bytes_of_data_uri(const Value& uri) {
    const std::string_view text = uri.text();
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) uri.fail("a data URI needs a comma");
    const std::string_view data = text.substr(comma + 1);
    if (!text.substr(0, comma).ends_with(";base64")) return from_uri(data);
    return data.find('%') == std::string_view::npos ? from_base64(data, uri) : from_base64(from_uri(data), uri);
}

Buffers::Buffers(const Value& root, std::string_view binary_chunk, std::size_t file_size, Source& source)
    : root_(root), unpacked_(root["bufferViews"].size()), bytes_given_(file_size) {
    for (const Value& buffer : root["buffers"].items())
        buffers_.push_back(load(buffer, buffers_.empty() ? binary_chunk : "", source));
}

Buffers::Bytes Buffers::load(const Value& buffer, std::string_view binary_chunk, Source& source) {
    const std::string_view uri = buffer["uri"].text();
    std::string_view data = binary_chunk;
    if (is_data_uri(uri)) {
        data = decoded_.emplace_back(bytes_of_data_uri(buffer["uri"]));
    } else if (!uri.empty()) {
        const auto path = source.find(uri);
        if (!path) return {.why_missing = source.not_found("buffer", uri)};
        const auto [file, is_new] = files_.try_emplace(*path);
        if (is_new) bytes_given_ += (file->second = read_file(*path)).size();
        data = file->second;
    }
    if (uri.empty() && data.empty()) return {.why_missing = "its buffer has no \"uri\", and is no GLB's binary chunk"};
    const std::size_t declared = buffer["byteLength"].whole(data.size());
    if (data.size() >= declared) return {data};
    const std::string name = uri.empty() || is_data_uri(uri) ? "" : fmt::format(" \"{}\"", printable(uri));
    buffer.fail(fmt::format("the buffer{} is cut short: it has {} of its {} bytes", name, data.size(), declared));
}

std::string_view Buffers::range(const Value& view) const {
    const Bytes& buffer = buffers_[view["buffer"].index_into(root_["buffers"])];
    if (!buffer.why_missing.empty()) view.fail(buffer.why_missing);
    const std::size_t offset = view["byteOffset"].whole(0), length = view["byteLength"].whole();
    if (offset + length > buffer.data.size())
        view.fail(fmt::format("it ends at byte {}, which is out of range: its buffer has {}", offset + length,
                              buffer.data.size()));
    return buffer.data.substr(offset, length);
}

std::string_view Buffers::view(const Value& index) const {
    const Value views = root_["bufferViews"];
    const std::size_t number = index.index_into(views);
    const Value view = views.item(number);
    const Value older = view.extension("EXT_meshopt_compression");
    const Value packed = older ? older : view.extension("KHR_meshopt_compression");
    // A file may hold the same data unpacked as well.
    if (!packed || buffers_[view["buffer"].index_into(root_["buffers"])].why_missing.empty()) return range(view);
    return unpacked_[number].get([&] { return unpack(packed); });
}

std::string Buffers::unpack(const Value& meshopt) const {
    const std::string_view packed = range(meshopt), mode = meshopt["mode"].text();
    const std::size_t count = meshopt["count"].whole(), stride = meshopt["byteStride"].whole();
    // The library only asserts these.
    const bool attributes = mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0;
    const bool indices = (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0)) && (stride == 2 || stride == 4);
    if (!attributes && !indices) meshopt.fail("its mode, count and byteStride do not go together");
    constexpr std::size_t tightest_packing = 1024;
    if (count * stride > tightest_packing * packed.size()) meshopt.fail("its count is more than its bytes can hold");
    spend(meshopt, static_cast<double>(count * stride));

    std::string bytes;
    resize_big(bytes, count * stride);
    const auto* from = reinterpret_cast<const unsigned char*>(packed.data());
    const int outcome = attributes ? meshopt_decodeVertexBuffer(bytes.data(), count, stride, from, packed.size())
                        : mode == "INDICES"
                            ? meshopt_decodeIndexSequence(bytes.data(), count, stride, from, packed.size())
                            : meshopt_decodeIndexBuffer(bytes.data(), count, stride, from, packed.size());
    if (outcome != 0 && attributes && packed.starts_with('\xa1')) {
        meshopt.fail(
            "this build's meshoptimizer does not read the second codec of KHR_meshopt_compression; pack the model with "
            "EXT_meshopt_compression");
    }
    if (outcome != 0) meshopt.fail("the packed data is damaged or cut short");
    if (attributes) undo_filter(meshopt["filter"], bytes, count, stride);
    return bytes;
}

void Buffers::spend(const Value& asker, double bytes) const {
    const double limit = (64 << 20) + 1000 * static_cast<double>(bytes_given_);
    if (bytes > limit || static_cast<double>(spent_ += static_cast<std::uint64_t>(bytes)) > limit)
        asker.fail("unpacked, the model takes more than the limit of 64 MiB and 1000 times the size of its files");
}

}  // namespace pinhole::model::gltf
