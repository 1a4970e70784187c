// The opening tags of an XML text that arrives in blocks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct XML_ParserStruct;

namespace pinhole::model::three_mf {

class Tag {
public:
    /// Without its prefix.
    std::string_view name() const { return name_; }
    /// The URI of the tag's namespace, or of that of another prefix. Empty where none is declared.
    std::string_view space() const { return space_of(prefix_); }
    std::string_view space_of(std::string_view prefix) const;
    /// A vertex or triangle that is sure to be in the namespace of its list.
    bool is_plain_row() const { return is_plain_row_; }

    /// An attribute that has no prefix.
    std::optional<std::string_view> find(std::string_view attribute) const {
        for (const Attribute& own : attributes_) {
            if (own.name == attribute) return own.value;
        }
        return {};
    }
    /// An attribute with a prefix, whose namespace's URI holds `space` or is not declared.
    std::optional<std::string_view> find_in(std::string_view space, std::string_view attribute) const;
    std::size_t attribute_count() const { return attributes_.size(); }

    /// These throw Error, with the cause alone, when the attribute is missing or of another kind.
    std::string_view text(std::string_view attribute) const;
    double number(std::string_view attribute) const;
    std::size_t index(std::string_view attribute) const;
    std::vector<double> numbers(std::string_view attribute) const;

    double number_or(std::string_view name, double otherwise) const { return find(name) ? number(name) : otherwise; }
    std::size_t index_or(std::string_view name, std::size_t otherwise) const {
        return find(name) ? index(name) : otherwise;
    }

private:
    friend class XmlReader;
    struct Attribute {
        std::string_view name, value;
    };

    std::string_view prefix_, name_;
    bool is_plain_row_ = false;
    std::vector<Attribute> attributes_;
    std::map<std::string, std::vector<std::string>, std::less<>> spaces_;  ///< For each prefix; the innermost is last.
};

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators = " \t\r\n");

/// Returns whether the tag's children are wanted too.
using Visit = std::function<bool(const Tag&)>;

/// Expat reads the text. But nearly all of a large model is rows of <vertex/> and <triangle/> in one plain form, and
/// those are taken out before it sees them, which is five times as quick.
class XmlReader {
public:
    explicit XmlReader(const Visit& visit);

    /// These throw Error with the cause alone.
    void feed(std::string_view block);
    void finish();

    std::uint64_t line() const;

private:
    static void on_open(void* self, const char* name, const char** attributes);
    static void on_close(void* self, const char* name);
    void open(std::string_view name, const char** attributes);
    void close();
    void parse(std::string_view text, bool last);
    std::string_view take_rows(std::string_view text);
    const char* take_row(const char* at, const char* end);

    const Visit& visit_;
    std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> parser_;
    std::exception_ptr failure_;
    Tag tag_;
    std::vector<std::pair<std::size_t, std::string>> declared_;  ///< Prefixes, with the depth of their tags.
    std::size_t depth_ = 0;
    std::size_t unwanted_depth_ = 0;  ///< Of the open tag whose children are passed over, or 0.
    std::size_t list_depth_ = 0;      ///< Of the open <vertices> or <triangles>, or 0.
    std::int64_t bytes_parsed_ = 0, end_of_last_tag_ = -1;
    std::uint64_t lines_taken_ = 0;
    bool has_doctype_ = false;
};

}  // namespace pinhole::model::three_mf
