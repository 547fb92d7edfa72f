#include "formats/msbt/messages.h"

#include <algorithm>

#include "base/diagnostic.h"
#include "base/format.h"

namespace lw::msbt {

bool Header::has(std::string_view name) const {
  const auto found = std::ranges::find(sections, name, &Section::name);
  return found != sections.end() && !found->data;
}

size_t Header::attributeSize() const {
  size_t size = 0;
  for (const uint32_t part : attribute) size += part == kStringPart ? sizeof(uint32_t) : part;
  return size;
}

HashMap<std::string_view, size_t> indexByLabel(const MessageFile& file) {
  HashMap<std::string_view, size_t> index;
  index.reserve(file.messages.size());
  for (size_t i = 0; i < file.messages.size(); ++i) index.emplace(file.messages[i].label, i);
  return index;
}

bool haveSameLabelsInOrder(const MessageFile& one, const MessageFile& other) {
  return std::ranges::equal(one.messages, other.messages, {}, &Message::label, &Message::label);
}

bool meanTheSame(const MessageFile& one, const MessageFile& other) {
  if (one.header != other.header || one.messages.size() != other.messages.size()) return false;
  if (one.messages == other.messages) return true;
  if (one.header.fixedCount) return false;
  const auto index = indexByLabel(other);
  return std::ranges::all_of(one.messages, [&](const Message& message) {
    const auto found = index.find(message.label);
    return found != index.end() && other.messages[found->second] == message;
  });
}

void renumber(MessageFile& file) {
  size_t next = 0;
  for (Message& message : file.messages) {
    if (!message.hasLabel()) message.label = format("@{}", next++);
  }
}

std::vector<Fault> faultsOf(const MessageFile& file) {
  std::vector<Fault> faults;
  const Header& header = file.header;
  if (header.fixedCount && *header.fixedCount != file.messages.size()) {
    faults.push_back({std::nullopt, format("this file must keep its {}, since it has a table "
                                           "about them that is not understood",
                                           counted(*header.fixedCount, "message"))});
  }
  const bool hasLabels = header.has(kLabels);
  const bool hasStyles = header.has(kStyles);
  HashMap<std::string_view, std::string_view> labelOfId;
  for (size_t i = 0; i < file.messages.size(); ++i) {
    const auto& [label, values] = file.messages[i];
    const auto add = [&](std::string_view reason) {
      faults.push_back({i, format("{} {}", quoted(file.messages[i].label), reason)});
    };
    if (!hasLabels && file.messages[i].hasLabel()) {
      add("cannot be stored, since Sections has no LBL1; call it @ and a number");
    }
    if (hasStyles && values[Style].empty()) add("needs a style, as every message in this file has");
    if (values[Id].empty()) continue;
    const auto [first, isNew] = labelOfId.try_emplace(values[Id], label);
    if (!isNew) add(format("has the same id as {}", quoted(first->second)));
  }
  return faults;
}

}  // namespace lw::msbt
