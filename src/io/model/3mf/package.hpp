// A 3MF's container: a zip archive of XML parts and pictures.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "io/model/3mf/xml.hpp"
#include "io/model/source.hpp"

struct zip;

namespace pinhole::model::three_mf {

class Package {
public:
    explicit Package(const Source& source);

    /// The same for every spelling of a part's name.
    static std::u32string key_of(std::string_view part);

    bool has(std::string_view part) const { return entries_.contains(key_of(part)); }
    std::string read(std::string_view part);
    /// Calls `visit` for each opening tag as the part is unpacked. An Error from it gains the part and the line.
    void read_xml(std::string_view part, const Visit& visit);

private:
    std::uint64_t entry_of(std::string_view part) const;
    void unpack(std::uint64_t entry, const std::function<void(std::string_view)>& take);

    const Source& source_;
    std::unique_ptr<zip, void (*)(zip*)> archive_;
    std::map<std::u32string, std::uint64_t> entries_;
    std::uint64_t bytes_allowed_;
};

}  // namespace pinhole::model::three_mf
