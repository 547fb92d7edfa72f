#include <algorithm>
#include <map>

#include "formats/byml/yaml/printer.h"
#include "formats/byml/yaml/text_edit.h"
#include "game/reference_rules.h"

namespace lw::byml {
namespace {

// Each function gives whether it could do its part.
class InPlaceEdit {
 public:
  InPlaceEdit(std::string_view text, const ParsedYaml& parsed) : text_(text), parsed_(parsed) {}

  std::vector<TextEdit> edits;

  bool change(Value was, Value now) {
    // The text's numbers have not been given their types.
    const bool isSameNumber = was.type() == Type::Int && now.type() >= Type::Int &&
                              now.type() != Type::Null && was.number() == now.number();
    if (isSameNumber || sameValue(was, now)) return true;
    const Place& place = parsed_.placeOf(was);
    if (place.style == Style::Alias) return false;
    const bool areRows = was.at(0).find(references::kRowKey) && now.type() == Type::Array;
    if (areRows || (isMap(was.type()) && was.type() == now.type())) return changeChildren(was, now);
    return place.style != Style::Block && replace(place.value, printValue(now));
  }

 private:
  bool changeChildren(Value was, Value now) {
    const bool hasKeys = isMap(was.type());
    const auto nameOf = [&](Value child) {
      return hasKeys ? child.key() : child.find(references::kRowKey).string();
    };
    std::multimap<std::string_view, Value> left;
    for (const Value child : now) left.emplace(nameOf(child), child);
    for (uint32_t i = 0; i < was.size(); ++i) {
      const auto same = left.lower_bound(nameOf(was.at(i)));
      const bool stays = same != left.end() && same->first == nameOf(was.at(i));
      if (!(stays ? change(was.at(i), same->second) : remove(was, i))) return false;
      if (stays) left.erase(same);
    }
    if (!hasKeys) return left.empty();
    if (was.size() == 0) return false;
    for (const auto& [key, value] : left)
      edits.push_back(addEntry(text_, parsed_, was, key, value));
    return true;
  }

  bool remove(Value container, uint32_t index) {
    const Place& place = parsed_.placeOf(container.at(index));
    size_t start = 0;
    size_t end = place.value.end();
    if (parsed_.placeOf(container).style == Style::Block) {
      start = text_.substr(0, place.key.offset).rfind('\n') + 1;
      end = std::min(text_.find('\n', end), text_.size() - 1) + 1;
    } else if (index > 0) {
      start = parsed_.placeOf(container.at(index - 1)).value.end();
    } else {
      return false;
    }
    return replace({static_cast<uint32_t>(start), static_cast<uint32_t>(end - start)}, "");
  }

  bool replace(Span span, std::string text) {
    edits.push_back({span, std::move(text)});
    return text_.substr(span.offset, span.length).find('#') == std::string_view::npos;
  }

  std::string_view text_;
  const ParsedYaml& parsed_;
};

}  // namespace

std::optional<std::string> editedInPlace(std::string_view text, Value wanted) {
  const ParsedYaml parsed = parseYaml(text);
  InPlaceEdit edit(text, parsed);
  if (countErrors(parsed.diagnostics) > 0 || !edit.change(parsed.document.root(), wanted))
    return std::nullopt;
  std::ranges::stable_sort(edit.edits, {}, [](const auto& one) { return one.span.offset; });
  const std::string_view lineEnd = text.find("\r\n") != std::string_view::npos ? "\r\n" : "\n";
  std::string edited;
  size_t at = 0;
  for (const auto& [span, replacement] : edit.edits) {
    if (span.offset < at) return std::nullopt;
    edited += text.substr(at, span.offset - at);
    for (const char& c : replacement) edited += c == '\n' ? lineEnd : std::string_view(&c, 1);
    at = span.end();
  }
  return edited.append(text.substr(at));
}

}  // namespace lw::byml
