#include <utility>

#include "base/format.h"
#include "formats/byml/binary/plainly_same.h"
#include "formats/byml/binary/reader.h"
#include "formats/byml/edit/patch.h"
#include "formats/byml/file/byml_model.h"
#include "formats/byml/tables/tables.h"
#include "formats/byml/yaml/text_edit.h"

namespace lw::byml {
namespace {

void checkRoot(ParsedYaml& parsed) {
  const Value root = parsed.document.root();
  if (isContainer(root.type()) || root.type() == Type::Null) return;
  parsed.diagnostics.push_back(
      {Severity::Error, parsed.placeOf(root).value,
       lw::format("a BYML file holds a dictionary or an array, and this is {}; an entry is written "
                  "'Key: value'",
                  describe(root.type()))});
}

void checkShiftJis(ParsedYaml& parsed) {
  for (NodeId id = 1; id < parsed.places.size(); ++id) {
    const Value value = parsed.document[id];
    const auto check = [&](std::string_view text, Span span) {
      if (toShiftJis(text)) return;
      parsed.diagnostics.push_back(
          {Severity::Error, span,
           lw::quoted(text) + " has a character that Shift-JIS, the encoding of this file, lacks"});
    };
    check(value.key(), parsed.places[id].key);
    if (value.type() == Type::String) check(value.string(), parsed.places[id].value);
  }
}

}  // namespace

BymlFormat::BymlFormat()
    : lw::Format({"BYML",
                  "a BYML file",
                  {"byml", "bgyml", "byaml", "mubin", "baniminfo", "bquestpack", "bgdata",
                   "bgsvdata", "baischedule"},
                  ".yml",
                  false,
                  0,
                  true}) {}

bool BymlFormat::recognises(ByteView start) const { return looksLikeByml(start); }

TextKind BymlFormat::recognisesText(std::string_view start) const {
  if (looksLikePatch(start)) return TextKind::Patch;
  return startsLikeYaml(start) ? TextKind::Whole : TextKind::Other;
}

// A later game reads the earlier versions, and tools write them for it.
bool BymlFormat::suits(const Variant& variant, const Edition& edition) const {
  const Habits habits = edition.game != nullptr ? edition.game->habits : Habits();
  const bool isLater = habits.onWiiU && variant.version > habits.bymlVersion + 1U;
  const bool mayMix =
      edition.game == nullptr ? variant.order == ByteOrder::Big : habits.mixesByteOrders;
  return !isLater && (mayMix || lw::Format::suits(variant, edition));
}

bool BymlFormat::arePlainlySame(ByteView one, ByteView other) const {
  return byml::arePlainlySame(one, other);
}

ModelPtr BymlFormat::read(std::string name, Bytes bare) const {
  return std::make_shared<BymlModel>(*this, std::move(name), std::move(bare));
}

std::optional<std::string> BymlFormat::editInPlace(std::string_view text,
                                                   const Model& wanted) const {
  const Document& stored = BymlModel::of(wanted).document();
  const std::optional<Document> readable = readableForm(stored);
  return editedInPlace(text, (readable ? *readable : stored).root());
}

ModelPtr BymlFormat::parse(TextFile file, const Target& target) const {
  ParsedYaml parsed = parseYaml(file.text);
  checkRoot(parsed);
  const std::unique_ptr<TypeGuide> guide = findGuide ? findGuide(file, target) : nullptr;
  TypeSources sources = {guide.get()};
  const BymlModel* base = target.base ? &BymlModel::of(*target.base) : nullptr;
  std::optional<Document> readable;
  if (base != nullptr) {
    // A table that is shown in another form may also be given in the stored one.
    readable = readableForm(base->document());
    if (readable && readableForm(parsed.document)) readable.reset();
    sources.base = readable ? readable->root() : base->root();
    if (base->encoding() == Encoding::ShiftJis) checkShiftJis(parsed);
  }
  for (const ModelPtr& example : target.examples)
    sources.examples.push_back(BymlModel::of(*example).root());
  const Value shownBase = sources.base;
  if (target.baseIsEarlierBuild)
    sources.examples.insert(sources.examples.begin(), std::exchange(sources.base, {}));
  settleTypes(parsed, sources);

  Document& document = parsed.document;
  try {
    if (base == nullptr || !sameValue(document.root(), shownBase)) {
      if (countErrors(parsed.diagnostics) == 0)
        tidy(document, target.name.empty() ? file.name : target.name);
    } else if (readable) {
      document.setRoot(document.copy(base->root()));
    }
  } catch (const Error& error) {
    parsed.diagnostics.push_back({Severity::Error, {}, error.what()});
  }
  return std::make_shared<BymlModel>(*this, std::move(file), std::move(parsed));
}

}  // namespace lw::byml
