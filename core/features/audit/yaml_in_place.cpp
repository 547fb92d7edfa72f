#include "features/audit/yaml_in_place.h"

#include <algorithm>

#include "features/param/yaml_edit.h"
#include "features/params/param_files.h"
#include "formats/byml/yaml/printer.h"
#include "game/reference_rules.h"

namespace lw::audit {
namespace {

// Each function gives whether it could do its part.
class InPlaceEdit {
 public:
  explicit InPlaceEdit(const param::File& file) : file_(file) {}

  std::vector<param::TextEdit> edits;

  bool change(byml::Value was, byml::Value now) {
    // The text's numbers have not been given their types.
    const bool isSameNumber = was.type() == byml::Type::Int && now.type() >= byml::Type::Int &&
                              now.type() != byml::Type::Null && was.number() == now.number();
    if (isSameNumber || byml::sameValue(was, now)) return true;
    const byml::Place& place = file_.parsed.placeOf(was);
    if (place.style == byml::Style::Alias) return false;
    const bool areRows = was.at(0).find(references::kRowKey) && now.type() == byml::Type::Array;
    if (areRows || (byml::isMap(was.type()) && was.type() == now.type()))
      return changeChildren(was, now);
    return place.style != byml::Style::Block && replace(place.value, byml::printValue(now));
  }

 private:
  bool changeChildren(byml::Value was, byml::Value now) {
    const bool isMap = byml::isMap(was.type());
    const auto nameOf = [&](byml::Value child) {
      return isMap ? child.key() : child.find(references::kRowKey).string();
    };
    std::multimap<std::string_view, byml::Value> left;
    for (const byml::Value child : now) left.emplace(nameOf(child), child);
    for (uint32_t i = 0; i < was.size(); ++i) {
      const auto same = left.lower_bound(nameOf(was.at(i)));
      const bool stays = same != left.end() && same->first == nameOf(was.at(i));
      if (!(stays ? change(was.at(i), same->second) : remove(was, i))) return false;
      if (stays) left.erase(same);
    }
    if (!isMap) return left.empty();
    for (const auto& [key, value] : left) edits.push_back(param::addEntry(file_, was, key, value));
    return true;
  }

  bool remove(byml::Value container, uint32_t index) {
    const std::string_view text = file_.text;
    const byml::Place& place = file_.parsed.placeOf(container.at(index));
    size_t start = 0;
    size_t end = place.value.end();
    if (file_.parsed.placeOf(container).style == byml::Style::Block) {
      start = text.substr(0, place.key.offset).rfind('\n') + 1;
      end = std::min(text.find('\n', end), text.size() - 1) + 1;
    } else if (index > 0) {
      start = file_.parsed.placeOf(container.at(index - 1)).value.end();
    } else {
      return false;
    }
    return replace({static_cast<uint32_t>(start), static_cast<uint32_t>(end - start)}, "");
  }

  bool replace(Span span, std::string text) {
    edits.push_back({span, std::move(text)});
    return std::string_view(file_.text).substr(span.offset, span.length).find('#') ==
           std::string_view::npos;
  }

  const param::File& file_;
};

}  // namespace

std::optional<std::string> editedInPlace(std::string text, byml::Value wanted) {
  const param::File file = parseParamText("", "", text);
  InPlaceEdit edit(file);
  if (!edit.change(file.root(), wanted)) return std::nullopt;
  std::ranges::stable_sort(edit.edits, {}, [](const auto& one) { return one.span.offset; });
  text.clear();
  size_t at = 0;
  for (const auto& [span, replacement] : edit.edits) {
    if (span.offset < at) return std::nullopt;
    text.append(file.text, at, span.offset - at) += replacement;
    at = span.end();
  }
  return text.append(file.text, at);
}

}  // namespace lw::audit
