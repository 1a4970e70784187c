#include "io/model/3mf/package.hpp"

#include <expat.h>
#include <fmt/core.h>
#include <minizip/unzip.h>

#include <array>
#include <charconv>
#include <cmath>
#include <exception>

#include "io/files.hpp"
#include "io/model/text.hpp"

namespace pinhole::model {
namespace {

/// Meshes shrink to a fifth or a tenth. An archive made to exhaust memory shrinks to a thousandth.
constexpr std::uint64_t most_growth = 200, free_bytes = 64 << 20;

std::string_view without_prefix(std::string_view name) { return name.substr(name.rfind(':') + 1); }

std::string_view trimmed(std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    return text;
}

template <class Number>
std::optional<Number> parse_plainly(std::string_view text) {
    Number value{};
    const auto [stop, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (problem != std::errc{} || stop != text.data() + text.size()) return {};
    return value;
}

/// Keeps exceptions from passing through expat, which is C.
struct XmlReader {
    const std::function<void(const Tag&)>& visit;
    std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser{XML_ParserCreate(nullptr), XML_ParserFree};
    std::exception_ptr failure{};
    Tag tag{};

    static void on_tag(void* data, const char* name, const char** attributes) {
        auto& reader = *static_cast<XmlReader*>(data);
        try {
            reader.tag.assign(name, attributes);
            if (!reader.failure) reader.visit(reader.tag);
        } catch (...) {
            reader.failure = std::current_exception();
            XML_StopParser(reader.parser.get(), XML_FALSE);
        }
    }

    void feed(std::string_view bytes, bool last) const {
        if (XML_Parse(parser.get(), bytes.data(), static_cast<int>(bytes.size()), last) == XML_STATUS_OK) return;
        if (failure) std::rethrow_exception(failure);
        throw Error(
            fmt::format("the XML is damaged or cut short: {}", XML_ErrorString(XML_GetErrorCode(parser.get()))));
    }
};

}  // namespace

void Tag::assign(const char* name, const char** attributes) {
    name_ = without_prefix(name);
    attributes_.clear();
    for (const char** pair = attributes; *pair != nullptr; pair += 2)
        attributes_.emplace_back(without_prefix(pair[0]), trimmed(pair[1]));
}

std::optional<std::string_view> Tag::find(std::string_view attribute) const {
    for (const auto& [name, value] : attributes_) {
        if (name == attribute) return value;
    }
    return {};
}

std::string_view Tag::text(std::string_view attribute) const {
    if (const auto value = find(attribute)) return *value;
    throw Error(fmt::format("<{}> has no attribute {}", name_, attribute));
}

double Tag::number(std::string_view attribute) const {
    const std::string_view written = text(attribute);
    std::optional<double> value = parse_plainly<double>(written);
    if (!value) value = parse_number(written);
    if (value && std::abs(*value) <= Scanner::largest) return *value;
    throw Error(fmt::format("{}=\"{}\" is not a finite number", attribute, printable(written, 40)));
}

std::size_t Tag::index(std::string_view attribute) const {
    if (const auto value = parse_plainly<std::size_t>(text(attribute))) return *value;
    throw Error(fmt::format("{}=\"{}\" is not a whole number, 0 or more", attribute, printable(text(attribute), 40)));
}

Package::Package(const Source& source)
    : source_(source),
      archive_(unzOpen64(source.path().c_str()), unzClose),
      bytes_allowed_(free_bytes + most_growth * InputFile(source.path()).size()) {
    if (!archive_) source.fail("this is not a zip archive, as a 3MF is, or it is cut short");
    for (int status = unzGoToFirstFile(archive_.get()); status == UNZ_OK; status = unzGoToNextFile(archive_.get())) {
        unz_file_info64 entry{};
        std::array<char, 1024> name{};
        unzGetCurrentFileInfo64(archive_.get(), &entry, name.data(), name.size() - 1, nullptr, 0, nullptr, 0);
        entries_[key_of(name.data())] = {unzGetOffset64(archive_.get()), entry.uncompressed_size};
    }
}

std::u32string Package::key_of(std::string_view part) {
    if (part.starts_with('/')) part.remove_prefix(1);
    return folded(from_uri(part));
}

void Package::unpack(std::string_view part, const std::function<void(std::string_view)>& take) {
    const auto entry = entries_.find(key_of(part));
    if (entry == entries_.end()) throw Error("the archive does not hold it");
    if (entry->second.size > bytes_allowed_) {
        throw Error(fmt::format("it unpacks to more than the limit of {} times the archive's size", most_growth));
    }
    bytes_allowed_ -= entry->second.size;
    const bool open =
        unzSetOffset64(archive_.get(), entry->second.offset) == UNZ_OK && unzOpenCurrentFile(archive_.get()) == UNZ_OK;
    std::string block(1 << 16, '\0');
    int size = -1;
    while (open && (size = unzReadCurrentFile(archive_.get(), block.data(), block.size())) > 0) {
        take(std::string_view(block).substr(0, size));
    }
    if (size < 0 || unzCloseCurrentFile(archive_.get()) != UNZ_OK) throw Error("the archive is damaged or encrypted");
}

std::string Package::read(std::string_view part) {
    std::string bytes;
    try {
        unpack(part, [&](std::string_view block) { bytes += block; });
    } catch (const Error& error) {
        source_.fail(fmt::format("{}: {}", printable(part), error.what()));
    }
    return bytes;
}

void Package::read_xml(std::string_view part, const std::function<void(const Tag&)>& visit) {
    if (!has(part)) source_.fail(fmt::format("the archive has no part \"{}\"", printable(part)));
    XmlReader reader{visit};
    XML_SetUserData(reader.parser.get(), &reader);
    XML_SetStartElementHandler(reader.parser.get(), XmlReader::on_tag);
    try {
        unpack(part, [&](std::string_view block) { reader.feed(block, false); });
        reader.feed({}, true);
    } catch (const Error& error) {
        source_.fail(
            fmt::format("{}:{}: {}", printable(part), XML_GetCurrentLineNumber(reader.parser.get()), error.what()));
    }
}

}  // namespace pinhole::model
