// A glTF's binary data: its buffers, and the views of them.
#pragma once

#include <atomic>
#include <deque>
#include <map>

#include "geometry/lazy.hpp"
#include "io/model/gltf/value.hpp"
#include "io/model/source.hpp"

namespace pinhole::model::gltf {

bool is_data_uri(std::string_view uri);
std::string bytes_of_data_uri(const Value& uri);

/// Once made, any threads may use it.
class Buffers {
public:
    /// `binary_chunk` is a GLB's own buffer.
    Buffers(const Value& root, std::string_view binary_chunk, std::size_t file_size, Source& source);

    /// The bytes of the buffer view with this index, unpacked.
    std::string_view view(const Value& index) const;

    /// Of the model's file and its buffers.
    std::size_t bytes_given() const { return bytes_given_; }
    /// Call it before taking memory on a count's word. It throws once a file has asked for more than it can account
    /// for.
    void spend(const Value& asker, double bytes) const;

private:
    struct Bytes {
        std::string_view data{};
        std::string why_missing{};  ///< It is an error only if something needs the buffer.
    };

    Bytes load(const Value& buffer, std::string_view binary_chunk, Source& source);
    /// Of something with a buffer, an offset and a length.
    std::string_view range(const Value& view) const;
    std::string unpack(const Value& meshopt) const;

    Value root_;
    std::deque<std::string> decoded_;
    std::map<std::filesystem::path, std::string> files_;
    std::vector<Bytes> buffers_;
    mutable std::vector<Lazy<std::string>> unpacked_;
    std::size_t bytes_given_;
    mutable std::atomic<std::uint64_t> spent_ = 0;
};

}  // namespace pinhole::model::gltf
