#include "formats/byml/file/byml_model.h"

#include <algorithm>

#include "base/format.h"
#include "base/version.h"
#include "formats/byml/binary/reader.h"
#include "formats/byml/binary/writer.h"
#include "formats/byml/tables/rules.h"
#include "formats/byml/tables/tables.h"
#include "formats/byml/yaml/printer.h"
#include "game/names.h"

namespace lw::byml {
namespace {

// Only the later games have these, and they never store equal containers once.
bool isParameterFile(std::string_view name) { return hasEnding(uncompressedName(name), ".bgyml"); }

uint64_t countValues(Value value) {
  uint64_t count = 1;
  for (const Value child : value) count += countValues(child);
  return count;
}

}  // namespace

BymlModel::BymlModel(const lw::Format& format, std::string name, Bytes bytes)
    : Model(format, std::move(name)), content_(readBinary(bytes)), bytes_(std::move(bytes)) {}

BymlModel::BymlModel(const lw::Format& format, TextFile text, ParsedYaml parsed)
    : Model(format, text.name),
      content_{.document = std::move(parsed.document), .flaws = std::move(parsed.diagnostics)},
      text_(std::move(text)),
      hasLayout_(false) {}

BymlModel::BymlModel(const lw::Format& format, std::string name, Document document,
                     const Format& layout)
    : Model(format, std::move(name)), content_{std::move(document), layout} {}

const BymlModel& BymlModel::of(const Model& model) {
  if (const auto* file = dynamic_cast<const BymlModel*>(&model)) return *file;
  throw InvalidFile(model.name(), Error(lw::format("this is not a BYML file: it is {}",
                                                   model.format().naming().noun)));
}

std::optional<ByteView> BymlModel::binary() const {
  return bytes_ ? std::optional<ByteView>(*bytes_) : std::nullopt;
}

Format BymlModel::layoutFor(const Target& target) const {
  const auto [game, platform] = target.edition;
  const Model* known = target.base.get();
  if (known == nullptr && !target.examples.empty() && !isParameterFile(target.name))
    known = target.examples.front().get();
  if (known == nullptr && hasLayout_) known = this;
  Format layout = known != nullptr ? of(*known).content_.format : Format();

  if (game != nullptr && game->habits.bymlVersion != 0) {
    const bool keepsOrder = game->habits.onWiiU || (target.base && layout.version > 2);
    layout = {game->habits.bymlVersion, keepsOrder ? layout.order : ByteOrder::Little};
  } else if (game != nullptr && known == nullptr) {
    throw Error(lw::format("the BYML version of {} is not known; give one of its files as the base",
                           game->title));
  }
  if (platform != nullptr) layout.order = platform->order;
  // The later versions came long after the last big-endian console.
  if (known == nullptr && game == nullptr && layout.order == ByteOrder::Big) layout.version = 2;
  return layout;
}

Variant BymlModel::variant(const Target& target) const {
  const Format layout = layoutFor(target);
  return {"BYML", layout.version, layout.order};
}

std::vector<Fact> BymlModel::facts() const {
  const std::string kind = bytes_ ? "binary" : "text";
  const uint64_t count = countValues(root());
  const Fact values = {"values",
                       lw::format("{}, in {} of {}", count, describe(root().type()), root().size()),
                       {{"values", count}}};
  std::vector<Fact> facts = {{"kind", "BYML, " + kind, {{"format", "BYML"}, {"kind", kind}}}};
  if (!bytes_) return {facts.front(), values};

  const Format& layout = content_.format;
  const std::string order(orderName(layout.order));
  const std::string encoding(encodingName(layout.encoding));
  // Whether our writer, with no shortcut, gives the file's own bytes.
  const Bytes again = writeBinary(content_.document, layout, &content_, !isParameterFile(name()));
  const std::string report = lw::format(
      "{} [BYML {}, {} bytes, xlink {}]",
      again == *bytes_
          ? "exact"
          : lw::format("same meaning, other bytes from {:#x}; saving an edit will tidy the layout",
                       std::ranges::mismatch(again, *bytes_).in1 - again.begin()),
      layout.version, bytes_->size(), version());
  facts.insert(
      facts.end(),
      {{"version", std::to_string(layout.version), {{"version", uint64_t{layout.version}}}},
       {"byte order", order + "-endian", {{"byteOrder", order}}},
       {"strings", encoding, {{"encoding", encoding}}},
       {std::string(kWrappingFacts)},
       values,
       {"rebuild", report, {{"rebuildsExactly", again == *bytes_}, {"rebuild", report}}}});
  return facts;
}

Problems BymlModel::check(const Target& /*target*/, Scrutiny /*scrutiny*/) const {
  return text_ ? problemsInText(name(), text_->text, content_.flaws)
               : problemsInBinary(name(), content_.flaws);
}

void BymlModel::print(const TextStyle& style, const TextWriter& write) const {
  if (!style.only.empty()) throw UsageError("--user is for XLink databases, and this is BYML");
  const std::optional<Document> readable = readableForm(document());
  write(inFile(name(), [&] { return printYaml(readable ? readable->root() : root()); }));
}

Bytes BymlModel::build(const Target& target) const {
  const Format layout = layoutFor(target);
  const BymlModel* base = target.base ? &of(*target.base) : nullptr;
  if (base == nullptr && bytes_) base = this;
  if (base != nullptr && base->bytes_ && layout == base->content_.format &&
      sameValue(root(), base->root())) {
    return *base->bytes_;
  }
  const bool share =
      !isParameterFile(target.name) && (base == nullptr || !isParameterFile(base->name()));
  Bytes bytes = writeBinary(content_.document, layout,
                            base != nullptr && base->bytes_ ? &base->content_ : nullptr, share);
  if (!sameValue(readBinary(bytes).document.root(), root())) {
    throw Error("the new BYML file does not read back as written, so it was not saved");
  }
  return bytes;
}

bool BymlModel::means(const Model& other) const {
  return sameMeaning(document(), of(other).document(), name());
}

bool BymlModel::resembles(const Model& other) const {
  constexpr uint32_t kSample = 16;
  const Value theirs = of(other).root();
  if (theirs.type() != root().type()) return false;
  uint32_t shared = 0;
  const uint32_t asked = std::min(theirs.size(), kSample);
  for (uint32_t i = 0; i < asked; ++i) {
    const Value child = theirs.at(i);
    const Value own = isMap(theirs.type()) ? root().find(child.key()) : root().at(0);
    shared += own && (isMap(theirs.type()) || own.type() == child.type()) ? 1 : 0;
  }
  return 2 * shared >= asked;
}

ModelPtr BymlModel::emptied() const {
  return std::make_shared<BymlModel>(format(), name(), Document(), content_.format);
}

ModelPtr BymlModel::tidied() const {
  if (&Meaning(document(), name()).rule() == &kNoRule) return nullptr;
  Document copy;
  copy.setRoot(copy.copy(root()));
  return tidy(copy, name()) ? editedInto(std::move(copy)) : nullptr;
}

}  // namespace lw::byml
