#include "io/model/3mf/xml.hpp"

#include <expat.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "io/model/text.hpp"
#include "pinhole/basics.hpp"

namespace pinhole::model::three_mf {
namespace {

constexpr auto not_there = std::string_view::npos;

std::string_view trimmed(std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    return text;
}

double finite_number(std::string_view attribute, std::string_view written) {
    double plain = 0;
    const char* end = written.data() + written.size();
    const bool is_plain = !written.empty() && read_plain_number(written.data(), end, plain) == end;
    const std::optional<double> value = is_plain ? plain : parse_number(written);
    if (value && std::abs(*value) <= Scanner::largest) return *value;
    throw Error(fmt::format("{}=\"{}\" is not a finite number", attribute, printable(written, 40)));
}

/// What a plain row's names and values are made of: nothing that XML would turn into something else.
constexpr std::array<bool, 256> plain_characters = [] {
    std::array<bool, 256> table{};
    for (unsigned char c = '!'; c <= '~'; ++c)
        table[c] = std::string_view("\"'<>&=/").find(static_cast<char>(c)) == not_there;
    return table;
}();

const char* past_plain(const char* at) {
    while (plain_characters[static_cast<unsigned char>(*at)]) ++at;
    return at;
}

const char* past_spaces(const char* at) {
    while (*at == ' ') ++at;
    return at;
}

}  // namespace

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> words;
    for (auto start = text.find_first_not_of(separators); start != not_there;) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        words.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return words;
}

std::string_view Tag::space_of(std::string_view prefix) const {
    const auto found = spaces_.find(prefix);
    return found == spaces_.end() || found->second.empty() ? std::string_view() : found->second.back();
}

std::optional<std::string_view> Tag::find_in(std::string_view space, std::string_view attribute) const {
    for (const auto& [name, value] : attributes_) {
        const std::size_t colon = name.size() - attribute.size() - 1;
        if (colon >= name.size() || name[colon] != ':' || !name.ends_with(attribute)) continue;
        const std::string_view uri = space_of(name.substr(0, colon));
        if (uri.empty() || uri.find(space) != not_there) return value;
    }
    return {};
}

std::string_view Tag::text(std::string_view attribute) const {
    if (const auto value = find(attribute)) return *value;
    throw Error(fmt::format("<{}> has no attribute {}", printable(name_), attribute));
}

double Tag::number(std::string_view attribute) const { return finite_number(attribute, text(attribute)); }

std::size_t Tag::index(std::string_view attribute) const {
    const std::string_view written = text(attribute);
    const char* end = written.data() + written.size();
    std::uint32_t value = 0;
    const auto [stop, problem] = std::from_chars(written.data() + (written.starts_with('+') ? 1 : 0), end, value);
    if (problem == std::errc{} && stop == end) return value;
    throw Error(fmt::format("{}=\"{}\" is not a whole number, 0 or more", attribute, printable(written, 40)));
}

std::vector<double> Tag::numbers(std::string_view attribute) const {
    std::vector<double> values;
    for (const std::string_view word : words_of(text(attribute))) values.push_back(finite_number(attribute, word));
    return values;
}

XmlReader::XmlReader(const Visit& visit) : visit_(visit), parser_(XML_ParserCreate(nullptr), XML_ParserFree) {
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(parser_.get(), on_open, on_close);
    XML_SetEndDoctypeDeclHandler(parser_.get(), [](void* self) { static_cast<XmlReader*>(self)->has_doctype_ = true; });
}

std::uint64_t XmlReader::line() const { return XML_GetCurrentLineNumber(parser_.get()) + lines_taken_; }

/// Keeps exceptions from passing through expat, which is C.
void XmlReader::on_open(void* self, const char* name, const char** attributes) {
    auto& reader = *static_cast<XmlReader*>(self);
    try {
        if (!reader.failure_) reader.open(name, attributes);
    } catch (...) {
        reader.failure_ = std::current_exception();
        XML_StopParser(reader.parser_.get(), XML_FALSE);
    }
}

void XmlReader::on_close(void* self, const char* /*name*/) {
    auto& reader = *static_cast<XmlReader*>(self);
    if (!reader.failure_) reader.close();
}

void XmlReader::open(std::string_view name, const char** attributes) {
    ++depth_;
    end_of_last_tag_ = XML_GetCurrentByteIndex(parser_.get()) + XML_GetCurrentByteCount(parser_.get());
    if (unwanted_depth_ != 0) return;
    tag_.attributes_.clear();
    for (const char** pair = attributes; *pair != nullptr; pair += 2) {
        const std::string_view attribute = pair[0];
        tag_.attributes_.push_back({attribute, trimmed(pair[1])});
        if (attribute != "xmlns" && !attribute.starts_with("xmlns:")) continue;
        declared_.emplace_back(depth_, attribute == "xmlns" ? "" : attribute.substr(6));
        tag_.spaces_[declared_.back().second].emplace_back(pair[1]);
    }
    const std::size_t colon = name.find(':');
    tag_.prefix_ = colon == not_there ? "" : name.substr(0, colon);
    tag_.name_ = name.substr(colon + 1);
    tag_.is_plain_row_ = false;
    if (!visit_(tag_)) {
        unwanted_depth_ = depth_;
    } else if ((name == "vertices" || name == "triangles") && !has_doctype_) {
        list_depth_ = depth_;
    }
}

void XmlReader::close() {
    end_of_last_tag_ = XML_GetCurrentByteIndex(parser_.get()) + XML_GetCurrentByteCount(parser_.get());
    for (; !declared_.empty() && declared_.back().first == depth_; declared_.pop_back()) {
        tag_.spaces_[declared_.back().second].pop_back();
    }
    if (unwanted_depth_ == depth_) unwanted_depth_ = 0;
    if (list_depth_ == depth_) list_depth_ = 0;
    --depth_;
}

void XmlReader::parse(std::string_view text, bool last) {
    bytes_parsed_ += static_cast<std::int64_t>(text.size());
    if (XML_Parse(parser_.get(), text.data(), static_cast<int>(text.size()), last) == XML_STATUS_OK) return;
    if (failure_) std::rethrow_exception(failure_);
    throw Error(fmt::format("the XML is damaged or cut short: {}", XML_ErrorString(XML_GetErrorCode(parser_.get()))));
}

void XmlReader::feed(std::string_view block) {
    while (!block.empty()) {
        // Rows can be taken only where expat has nothing half read, such as a comment.
        const bool between_rows = list_depth_ != 0 && depth_ == list_depth_ && end_of_last_tag_ == bytes_parsed_;
        if (between_rows) block = take_rows(block);
        // Expat reads a token anew for each piece of it, so a long one must come in pieces that grow.
        const std::size_t since_last_tag = bytes_parsed_ - std::max<std::int64_t>(end_of_last_tag_, 0);
        const std::size_t least = since_last_tag < 4096 ? 0 : since_last_tag;
        const std::size_t size = std::min(block.find('>', least), block.size() - 1) + 1;
        parse(block.substr(0, size), false);
        block.remove_prefix(size);
    }
}

void XmlReader::finish() { parse({}, true); }

/// Returns what is left of the text.
std::string_view XmlReader::take_rows(std::string_view text) {
    // No scan passes a '>', so with one at the end none needs to look out for it.
    const char *at = text.data(), *end = at + (text.rfind('>') + 1);
    while (at != end) {
        for (; *at == ' ' || *at == '\n' || *at == '\t' || *at == '\r'; ++at) lines_taken_ += *at == '\n';
        const char* next = take_row(at, end);
        if (next == nullptr) break;
        at = next;
    }
    return text.substr(at - text.data());
}

/// Visits `<vertex a="b" .../>` or such a triangle, and returns its end. Anything else gives null.
const char* XmlReader::take_row(const char* at, const char* end) {
    const std::string_view rest(at, end);
    tag_.prefix_ = "";
    tag_.is_plain_row_ = true;
    tag_.name_ = rest.starts_with("<vertex ") ? "vertex" : rest.starts_with("<triangle ") ? "triangle" : "";
    if (tag_.name_.empty()) return nullptr;
    tag_.attributes_.clear();
    for (at = past_spaces(at + 1 + tag_.name_.size()); *at != '/';) {
        const char* equals = past_plain(at);
        if (*equals != '=' || (equals[1] != '"' && equals[1] != '\'')) return nullptr;
        const char* quote = past_plain(equals + 2);
        if (*quote != equals[1] || std::string_view(at, equals).starts_with("xmlns")) return nullptr;
        tag_.attributes_.push_back({{at, equals}, {equals + 2, quote}});
        at = past_spaces(quote + 1);
    }
    if (at[1] != '>') return nullptr;
    visit_(tag_);
    return at + 2;
}

}  // namespace pinhole::model::three_mf
