#include "formats/byml/yaml/composer.h"

#include <algorithm>
#include <utility>

#include "base/format.h"
#include "formats/byml/binary/node_types.h"
#include "formats/byml/hash_key.h"
#include "formats/byml/limits.h"
#include "formats/byml/yaml/scalars.h"

namespace lw::byml {
namespace {

// Aligned binary data is written as a dictionary, but is not a container.
size_t levelsOf(const std::optional<Tag>& tag, size_t depth) {
  return tag && tag->type == Type::AlignedBinary && depth == kMaxDepth + 1 ? kMaxDepth : depth;
}

}  // namespace

Composer::Composer(Cursor& in) : in_(&in) {
  // About what the games' files have.
  const size_t expected =
      std::min<size_t>(in.slice(0, std::string_view::npos).size() / 16, 1U << 22U);
  out_.document.reserve(expected);
  out_.places.reserve(expected);
  out_.places.emplace_back();
}

Item Composer::scalar(const Scalar& scalar, size_t start, const std::optional<Tag>& tag) {
  const Span span = spanOf(start, scalar.end);
  if (scalar.failed) return Item::invalid(span);
  if (!tag && !scalar.isPlain) return {out_.document.string(scalar.text), span};
  Resolved resolved = tag ? resolveTagged(scalar.text, *tag, out_.document)
                          : resolvePlain(scalar.text, out_.document);
  if (resolved.isTooLarge && !tag) return tooLarge(scalar.text, span);
  if (resolved.failed) {
    in_->error(span, std::move(resolved.problem));
    return Item::invalid(span);
  }
  if (!resolved.problem.empty()) in_->warn(span, std::move(resolved.problem));
  if (!tag) keepDigits(resolved.node, scalar.text, start);
  return {resolved.node, span, Style::Scalar, tag.has_value()};
}

// These do not count towards the errors after which reading stops, since they may all be settled.
Item Composer::tooLarge(std::string_view digits, Span span) {
  out_.diagnostics.push_back(
      {Severity::Error, span, resolvePlain(digits, out_.document).problem, kTooLargeRule});
  out_.digits.add(span.offset, digits);
  return Item::invalid(span);
}

Key Composer::key(const Scalar& scalar, size_t start) {
  const Key key{out_.document.intern(scalar.text), spanOf(start, scalar.end)};
  if (!scalar.isPlain || scalar.text.empty()) return key;
  if (scalar.text == "<<") {
    in_->error(key.span, "merge keys (<<) are not supported; write the entries out");
  } else if (static_cast<uint8_t>(scalar.text[0]) >= 0x80 && oddSpaceLength(scalar.text) != 0) {
    in_->error(spanOf(start, start + oddSpaceLength(scalar.text)), std::string(kOddSpaceError));
  } else if (scalar.text.starts_with("“") || scalar.text.starts_with("‘")) {
    in_->warn(key.span, "these curly quotes are a part of the key; use straight ones");
  }
  return key;
}

void Composer::reach(size_t depth, Span span) {
  deepest_ = std::max(deepest_, depth);
  if (depth > kMaxDepth) in_->giveUp(span, format("containers nest more than {} deep", kMaxDepth));
}

void Composer::refuseWeight(Span span) {
  in_->giveUp(span, format("with its aliases written out, this text is larger than {} MiB",
                           kMaxWeight >> 20U));
}

size_t Composer::open(const std::optional<Tag>& tag) {
  reach(levelsOf(tag, ++depth_), spanOf(in_->offset(), in_->offset() + 1));
  return children_.size();
}

void Composer::add(const Key& key, const Item& item) {
  Node node = item.node;
  node.key = key.id;
  const InternTable& strings = out_.document.strings();
  addWeight(
      kNodeWeight + strings[key.id].size() + (hasBytes(node.type) ? strings[node.low()].size() : 0),
      item.span);
  children_.push_back(node);
  places_.push_back({key.span, item.span, item.style, item.isTagged});
}

void Composer::spellHashKeys(size_t first, uint8_t form) {
  for (size_t i = first; i < children_.size(); ++i) {
    const std::string_view text = out_.document.strings()[children_[i].key];
    if (const auto bytes = parseHashKey(text, hashKeySize(form), ByteOrder::Big)) {
      children_[i].key = out_.document.intern(hashKeyOf(*bytes, ByteOrder::Big));
    } else {
      in_->error(
          places_[i].key,
          format("{} is not a key of this hash map: a number of {} bits, in decimal or after 0x",
                 quoted(text), 8 * hashKeySize(form)));
    }
  }
}

void Composer::checkRepeats(size_t first) {
  lastMapWith_.resize(out_.document.strings().size());
  ++maps_;
  for (size_t i = first; i < children_.size(); ++i) {
    const StringId key = children_[i].key;
    if (std::exchange(lastMapWith_[key], maps_) != maps_) continue;
    in_->error(places_[i].key, format("the key {} is repeated; a game would see only one of them",
                                      quoted(out_.document.strings()[key])));
  }
}

void Composer::checkUniform(size_t first) {
  for (size_t i = first; i < children_.size(); ++i) {
    if (typeByteOf(children_[i]) == typeByteOf(children_[first])) continue;
    in_->error(places_[i].value, format("the items of a !uniform array have one type, and the "
                                        "first is {}",
                                        describe(children_[first].type)));
    return;
  }
}

Item Composer::alignedBinary(size_t first, Item item) {
  const Node* alignment = nullptr;
  const Node* data = nullptr;
  for (const Node& child : std::span(children_).subspan(first)) {
    const std::string_view key = out_.document.strings()[child.key];
    const bool isCount =
        child.type == Type::UInt || (child.type == Type::Int && child.low() >> 31U == 0);
    if (key == "Alignment" && isCount) alignment = &child;
    if (key == "Data" && child.type == Type::Binary) data = &child;
  }
  if (alignment == nullptr || data == nullptr || children_.size() != first + 2) {
    in_->error(item.span, "aligned binary data is written {Alignment: 4096, Data: !!binary ...}");
    return Item::invalid(item.span);
  }
  if (alignment->low() > kMaxAlignment) {
    in_->error(item.span, kAlignmentTooLarge);
    return Item::invalid(item.span);
  }
  item.node = {Type::AlignedBinary, 0, 0, data->low() | uint64_t{alignment->low()} << 32U};
  return item;
}

Item Composer::close(size_t opened, Type type, Item item, const std::optional<Tag>& tag) {
  Tag kind = tag.value_or(Tag{type});
  const bool fits = type == Type::Array ? kind.type == Type::Array
                                        : isMap(kind.type) || kind.type == Type::AlignedBinary;
  if (!fits) {
    in_->error(spanOf(item.span.offset, item.span.offset + 1),
               format("this tag is for {}, but it is on {}", describe(kind.type), describe(type)));
    kind = {type};
  }
  if (kind.type == Type::HashMap) spellHashKeys(opened, kind.form);
  if (isMap(kind.type)) checkRepeats(opened);
  if (kind.type == Type::Array && kind.form == kUniformForm) checkUniform(opened);
  if (kind.type == Type::AlignedBinary) {
    item = alignedBinary(opened, item);
  } else if (depth_ > kMaxDepth) {
    item = Item::invalid(item.span);
  } else {
    item.node = out_.document.container(kind.type, std::span(children_).subspan(opened), kind.form);
    out_.places.insert(out_.places.end(), places_.begin() + opened, places_.end());
  }
  item.isTagged = tag.has_value();
  children_.resize(opened);
  places_.resize(opened);
  --depth_;
  return item;
}

Composer::OpenAnchor Composer::beginAnchor(std::string_view name) {
  anchors_[name].isOpen = true;
  return {name, weight_, std::exchange(deepest_, depth_)};
}

void Composer::endAnchor(const OpenAnchor& anchor, const Item& item) {
  // An anchor of the same name within this node came later, and so takes its place.
  if (Anchor& known = anchors_[anchor.name]; known.isOpen) {
    known = {item, weight_ - anchor.weightBefore, deepest_ - depth_};
  }
  deepest_ = std::max(deepest_, anchor.deepestBefore);
}

Item Composer::alias(std::string_view name, Span span) {
  const auto found = anchors_.find(name);
  if (found == anchors_.end()) {
    in_->error(span, format("there is no anchor {} above this; a string that starts with * needs "
                            "quotes",
                            quoted("&" + std::string(name))));
    return Item::invalid(span);
  }
  const Anchor& anchor = found->second;
  if (anchor.isOpen) {
    in_->error(span, "this alias would make a container hold itself");
    return Item::invalid(span);
  }
  reach(depth_ + anchor.height, span);
  addWeight(anchor.weight, span);
  if (depth_ + anchor.height > kMaxDepth || weight_ > kMaxWeight) return Item::invalid(span);
  const bool isInvalid = anchor.item.style == Style::Invalid;
  if (const std::string digits(out_.digits.at(anchor.item.span.offset)); !digits.empty()) {
    if (isInvalid) return tooLarge(digits, span);
    out_.digits.add(span.offset, digits);
  }
  return {anchor.item.node, span, isInvalid ? Style::Invalid : Style::Alias, anchor.item.isTagged};
}

ParsedYaml Composer::finish(const Item& root) {
  out_.document.setRoot(root.node);
  out_.places[Document::kRoot] = {{}, root.span, root.style, root.isTagged};
  for (Diagnostic& one : in_->takeDiagnostics()) out_.diagnostics.push_back(std::move(one));
  sortByPlace(out_.diagnostics);
  return std::move(out_);
}

}  // namespace lw::byml
