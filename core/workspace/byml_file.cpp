#include "workspace/byml_file.h"

#include <algorithm>

#include "base/format.h"
#include "formats/byml/binary/reader.h"
#include "formats/byml/binary/writer.h"
#include "formats/byml/typing.h"
#include "formats/byml/yaml/printer.h"
#include "formats/xlink/words.h"
#include "workspace/file_content.h"
#include "workspace/target.h"

namespace lw {
namespace {

// Breath of the Wild puts an "s" after the dot when it compresses one of these.
constexpr auto kExtensions = xlink::words::list("byml", "bgyml", "byaml", "mubin", "baniminfo",
                                                "bquestpack", "bgdata", "bgsvdata", "baischedule");

// Nothing if the name is not that of a BYML file.
std::optional<SaveKind> kindOfName(std::string_view name) {
  const bool isZstd = hasEnding(name, ".zs");
  if (isZstd) name.remove_suffix(3);
  for (const std::string_view extension : kExtensions) {
    if (!hasEnding(name, extension)) continue;
    const std::string_view before = name.substr(0, name.size() - extension.size());
    if (hasEnding(before, ".")) return isZstd ? SaveKind::Zstd : SaveKind::Bare;
    if (hasEnding(before, ".s") && !isZstd) return SaveKind::Yaz0;
  }
  return std::nullopt;
}

bool isParameterFile(std::string_view name) {
  return hasEnding(name, ".bgyml") || hasEnding(name, ".bgyml.zs");
}

byml::Format formatOf(const BymlTarget& target, std::string_view name) {
  const bool isKnown = target.base != nullptr || target.format;
  byml::Format chosen = target.format.value_or(target.base != nullptr ? target.base->baseline.format
                                                                      : byml::Format());
  if (target.platform != nullptr) chosen.order = target.platform->order;
  const std::string_view game = target.game != nullptr ? target.game->codeName : "";
  if (game == "UKing") return {2, chosen.order};
  if (game == "EXKing") return {7, chosen.order};
  if (!isKnown && !game.empty()) {
    throw Error(format("the BYML version of {} is not known; give one of its files as the base",
                       target.game->title));
  }
  if (!isKnown && kindOfName(name) == SaveKind::Yaz0) {
    throw Error(
        "YAML does not say which game it is for, and the default game has no Yaz0 files; "
        "give the original as the base, or the game and the platform");
  }
  return chosen;
}

void checkEncoding(byml::ParsedYaml& parsed) {
  for (byml::NodeId id = 1; id < parsed.places.size(); ++id) {
    const byml::Value value = parsed.document[id];
    const auto check = [&](std::string_view text, Span span) {
      if (toShiftJis(text)) return;
      parsed.diagnostics.push_back({Severity::Error, span, xlink::describeUnencodable(text)});
    };
    check(value.key(), parsed.places[id].key);
    if (value.type() == byml::Type::String) check(value.string(), parsed.places[id].value);
  }
}

}  // namespace

BymlFile openByml(InputFile file, const archive::Dictionaries& dictionaries) {
  BymlFile opened{std::move(file.name)};
  try {
    if (file.bytes.size() > kMaxFileSize) throw Error("the file is larger than 1 GiB");
    archive::Peeled peeled =
        archive::peel(std::move(file.bytes), archive::splitMember(file.member), dictionaries);
    if (!file.member.empty()) opened.name += "//" + file.member;
    opened.layers = std::move(peeled.layers);
    opened.bytes = std::move(peeled.content);
    if (!byml::looksLikeByml(opened.bytes)) {
      throw InvalidFile(
          opened.name,
          Error(format("this is not a BYML file: it is {}", describeFile(opened.bytes))),
          archive::wrongDictionaryHint(opened.layers));
    }
    opened.baseline = byml::readBinary(opened.bytes);
    return opened;
  } catch (const archive::MissingDictionary&) {
    throw;
  } catch (const InvalidFile&) {
    throw;
  } catch (const Error& error) {
    const std::string unwrapped = opened.layers.empty() ? "" : " (counting in the unwrapped bytes)";
    throw InvalidFile(opened.name, error, unwrapped + archive::wrongDictionaryHint(opened.layers));
  }
}

std::string toYaml(const BymlFile& file) {
  try {
    return byml::printYaml(file.baseline.document.root());
  } catch (const Error& error) {
    throw InvalidFile(file.name, error);
  }
}

bool hasBymlName(std::string_view name) { return kindOfName(name).has_value(); }

byml::ParsedYaml checkYaml(std::string_view text, const BymlFile* base) {
  byml::ParsedYaml parsed = byml::parseYaml(text);
  const byml::Value root = parsed.document.root();
  if (!byml::isContainer(root.type()) && root.type() != byml::Type::Null) {
    parsed.diagnostics.push_back(
        {Severity::Error, parsed.placeOf(root).value,
         format("a BYML file holds a dictionary or an array, and this is {}; an entry is written "
                "'Key: value'",
                byml::describe(root.type()))});
  }
  if (base != nullptr && base->baseline.format.encoding == Encoding::ShiftJis)
    checkEncoding(parsed);
  byml::settleTypes(parsed,
                    {.base = base != nullptr ? base->baseline.document.root() : byml::Value()});
  return parsed;
}

Bytes buildByml(const byml::Document& document, const BymlTarget& target, std::string_view name) {
  try {
    const byml::Format chosen = formatOf(target, name);
    const byml::Baseline* base = target.base != nullptr ? &target.base->baseline : nullptr;
    if (base != nullptr && chosen == base->format &&
        byml::sameValue(document.root(), base->document.root())) {
      return target.base->bytes;
    }
    const bool share =
        !isParameterFile(name) && (base == nullptr || !isParameterFile(target.base->name));
    Bytes bytes = byml::writeBinary(document, chosen, base, share);
    if (!byml::sameValue(byml::readBinary(bytes).document.root(), document.root())) {
      throw Error("the new BYML file does not read back as written, so it was not saved");
    }
    return bytes;
  } catch (const Error& error) {
    throw InvalidFile(std::string(name), Error(error.what()));
  }
}

BuiltByml buildYaml(const TextFile& text, const BymlTarget& target, std::string_view name) {
  byml::ParsedYaml parsed = checkYaml(text.text, target.base);
  Problems problems = problemsInText(text.name, text.text, std::move(parsed.diagnostics));
  if (countErrors(problems) > 0) throw InvalidFile(std::move(problems));
  parsed.places = std::vector<byml::Place>();
  return {buildByml(parsed.document, target, name), std::move(problems)};
}

std::vector<archive::Layer> bymlLayers(std::string_view name, std::span<const archive::Layer> had,
                                       bool useDictionary) {
  const SaveKind kind = kindOfName(name).value_or(saveKindOf(name));
  std::vector<archive::Layer> layers =
      layersOver(kind == SaveKind::Text ? SaveKind::Original : kind, had, useDictionary);
  if (layers.size() == 1 && layers[0].original.empty()) {
    layers[0].alignment = 0;
    if (layers[0].dictionaryId != 0 && hasEnding(name, ".bcett.byml.zs")) {
      layers[0].dictionaryId = kMapDictionary;
    }
  }
  return layers;
}

std::optional<size_t> firstDifferenceOnRebuild(const BymlFile& file) {
  const byml::Baseline& baseline = file.baseline;
  const Bytes bytes =
      byml::writeBinary(baseline.document, baseline.format, &baseline, !isParameterFile(file.name));
  if (bytes == file.bytes) return std::nullopt;
  return std::ranges::mismatch(bytes, file.bytes).in1 - bytes.begin();
}

BuiltByml saveYaml(const TextFile& text, const BymlTarget& target, std::string_view name,
                   const archive::Dictionaries& dictionaries) {
  BuiltByml built = buildYaml(text, target, name);
  const std::vector<archive::Layer> fresh =
      target.base == nullptr ? bymlLayers(name, {}, true) : std::vector<archive::Layer>();
  built.bytes = archive::restore(target.base != nullptr ? target.base->layers : fresh,
                                 std::move(built.bytes), dictionaries);
  return built;
}

}  // namespace lw
