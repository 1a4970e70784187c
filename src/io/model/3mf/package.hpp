// A 3MF's container: a zip archive of XML parts and pictures.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/model/source.hpp"

namespace pinhole::model {

/// An opening XML tag. Names come without their namespace's prefix.
class Tag {
public:
    /// From expat's list of names and values, which must outlast the calls below.
    void assign(const char* name, const char** attributes);

    std::string_view name() const { return name_; }
    std::optional<std::string_view> find(std::string_view attribute) const;
    /// These throw Error, with the cause alone, when the attribute is missing or of another kind.
    std::string_view text(std::string_view attribute) const;
    double number(std::string_view attribute) const;
    std::size_t index(std::string_view attribute) const;

private:
    std::string_view name_;
    std::vector<std::pair<std::string_view, std::string_view>> attributes_;
};

class Package {
public:
    explicit Package(const Source& source);

    /// The same for every spelling of a part's name.
    static std::u32string key_of(std::string_view part);

    bool has(std::string_view part) const { return entries_.contains(key_of(part)); }
    std::string read(std::string_view part);
    /// Calls `visit` for each opening tag as the part is unpacked. An Error from it gains the part and the line.
    void read_xml(std::string_view part, const std::function<void(const Tag&)>& visit);

private:
    struct Entry {
        std::uint64_t offset, size;
    };

    void unpack(std::string_view part, const std::function<void(std::string_view)>& take);

    const Source& source_;
    std::unique_ptr<void, int (*)(void*)> archive_;
    std::map<std::u32string, Entry> entries_;
    std::uint64_t bytes_allowed_;
};

}  // namespace pinhole::model
