#include "formats/byml/edit/patch_steps.h"

#include <algorithm>

#include "base/format.h"
#include "base/spelling.h"
#include "formats/byml/edit/patch.h"

namespace lw::byml {
namespace edit {
namespace {

struct VerbForm {
  std::string_view word;
  PatchStep::Verb verb;
  std::string_view valueWord;
  std::array<std::string_view, 6> words;  // that it may also have
};

constexpr std::array kVerbForms = {
    VerbForm{
        "set", PatchStep::Verb::Set, "to", {"was", "wasChecksum", "where", "exact", "repeats"}},
    VerbForm{"add", PatchStep::Verb::Add, "items", {"after", "before", "exact", "repeats"}},
    VerbForm{"copy", PatchStep::Verb::Copy, "as", {"with", "without", "after", "before", "exact"}},
    VerbForm{"move", PatchStep::Verb::Move, "", {"after", "before"}},
    VerbForm{"remove", PatchStep::Verb::Remove, "", {"was", "wasChecksum", "where"}}};

class StepReader {
 public:
  StepReader(const ParsedYaml& yaml, std::string_view text) : yaml_(&yaml), text_(text) {}

  PatchStep read(Value item) {
    PatchStep step{.span = spanOf(item)};
    const VerbForm& form = formOf(item);
    checkWords(item, form);
    step.verb = form.verb;
    step.path = pathIn(item.find(form.word));
    isExact_ = flag(item.find("exact"));
    step.repeats = flag(item.find("repeats"));
    if (!form.valueWord.empty()) {
      const Value value = item.find(form.valueWord);
      if (!value) {
        throw StepError(yaml_->placeOf(item.find(form.word)).key,
                        format("a '{}' step needs '{}'", form.word, form.valueWord));
      }
      step.value = literal(value);
    }
    readGuard(item, step);
    step.where = pathsAndValues(item.find("where"));
    step.with = pathsAndValues(item.find("with"));
    if (const Value without = item.find("without"); without.type() == Type::Array) {
      for (const Value path : without) step.without.push_back(plainPathIn(path));
    } else if (without) {
      step.without.push_back(plainPathIn(without));
    }
    step.after = neighbour(item.find("after"));
    step.before = neighbour(item.find("before"));
    const bool isWild = hasWildcard(step.path.steps);
    if (isWild && (step.verb == PatchStep::Verb::Copy || step.verb == PatchStep::Verb::Move)) {
      throw StepError(step.path.span, format("the path of '{}' can have no wildcard", form.word));
    }
    if (!isWild && !step.where.empty()) {
      throw StepError(step.path.span,
                      "'where' chooses among what a wildcard fits, and this has none");
    }
    return step;
  }

 private:
  Span spanOf(Value value) const { return yaml_->placeOf(value).value; }

  const VerbForm& formOf(Value item) const {
    if (item.type() != Type::Dictionary || item.size() == 0) {
      throw StepError(spanOf(item), "a step looks like {set: /Path, to: 3, was: 2}");
    }
    std::vector<std::string_view> verbs;
    for (const VerbForm& form : kVerbForms) {
      if (item.find(form.word)) return form;
      verbs.push_back(form.word);
    }
    const std::string_view word = item.at(0).key();
    throw StepError(yaml_->placeOf(item.at(0)).key,
                    format("{} is no kind of step{}", quoted(word), suggestChoice(word, verbs)));
  }

  void checkWords(Value item, const VerbForm& form) const {
    std::vector<std::string_view> known = {form.valueWord};
    known.insert(known.end(), form.words.begin(), form.words.end());
    std::erase(known, "");
    for (const Value entry : item) {
      const std::string_view word = entry.key();
      const Span span = yaml_->placeOf(entry).key;
      if (word != form.word && std::ranges::find(known, word) == known.end()) {
        const bool isVerb =
            std::ranges::find(kVerbForms, word, &VerbForm::word) != kVerbForms.end();
        throw StepError(
            span, format("a '{}' step has no {}{}", form.word, quoted(word),
                         isVerb ? "; start each step with a dash" : suggestChoice(word, known)));
      }
      if (item.find(word).id() != entry.id()) {
        throw StepError(span, format("this step has {} twice", quoted(word)));
      }
    }
  }

  bool flag(Value value) const {
    if (value && value.type() != Type::Bool)
      throw StepError(spanOf(value), "expected true or false");
    return value.boolean();
  }

  Literal literal(Value value) const {
    if (yaml_->placeOf(value).style == Style::Missing) {
      throw StepError(yaml_->placeOf(value).key,
                      "this has no value; write null or '' if you mean it");
    }
    Literal read = Literal::of(*yaml_, text_, value);
    read.isExact = isExact_;
    return read;
  }

  void readGuard(Value item, PatchStep& step) const {
    if (const Value was = item.find("was")) {
      step.was = literal(was);
      step.guardSpan = spanOf(was);
    }
    if (const Value sum = item.find("wasChecksum")) {
      step.guardSpan = spanOf(sum);
      if (sum.type() != Type::UInt) {
        throw StepError(step.guardSpan, "a checksum looks like !u 0x1a2b3c4d; diff writes it");
      }
      step.wasChecksum = sum.node().low();
    }
  }

  static PlacedPath placed(std::string_view text, Span span) {
    PlacedPath path{{}, std::string(text), span};
    try {
      path.steps = parsePath(text);
    } catch (const Error& error) {
      throw StepError(path.spanAt(error.offset().value_or(0)), error.what());
    }
    return path;
  }

  PlacedPath pathIn(Value value) const {
    const std::optional<std::string> text = literal(value).bare;
    if (!text) throw StepError(spanOf(value), "expected a path, such as /Row/Field");
    return placed(*text, spanOf(value));
  }

  static PlacedPath plain(PlacedPath path) {
    if (path.steps.empty() || hasWildcard(path.steps)) {
      throw StepError(path.span, "expected a key, or a path without wildcards");
    }
    return path;
  }

  PlacedPath plainPathIn(Value value) const { return plain(pathIn(value)); }

  std::optional<PlacedPath> neighbour(Value value) const {
    if (!value) return std::nullopt;
    PlacedPath path = plainPathIn(value);
    if (path.steps.size() != 1) {
      throw StepError(path.span, "name the neighbour by the last step of its path alone");
    }
    return path;
  }

  std::vector<std::pair<PlacedPath, Literal>> pathsAndValues(Value map) const {
    if (map && map.type() != Type::Dictionary) {
      throw StepError(spanOf(map), "expected keys and values, such as {Price: 3}");
    }
    std::vector<std::pair<PlacedPath, Literal>> all;
    for (const Value entry : map) {
      all.emplace_back(plain(placed(entry.key(), yaml_->placeOf(entry).key)), literal(entry));
    }
    return all;
  }

  const ParsedYaml* yaml_;
  std::string_view text_;
  bool isExact_ = false;
};

void checkHeading(const ParsedYaml& yaml) {
  const Value root = yaml.document.root();
  const Value version = root.at(0);
  if (version.key() != kPatchHeading) {
    throw StepError({}, format("a patch starts with '{}: {}'", kPatchHeading, kPatchVersion));
  }
  if (version.integer() != kPatchVersion && version.string() != std::to_string(kPatchVersion)) {
    throw StepError(
        yaml.placeOf(version).value,
        format("this release reads patches of version {}{}", kPatchVersion,
               version.integer() > kPatchVersion ? "; this needs a newer Linkwright" : ""));
  }
  for (const Value entry : root) {
    const bool isList = entry.type() == Type::Array || entry.type() == Type::Null;
    if (entry.id() != version.id() && (entry.key() != "Steps" || !isList)) {
      throw StepError(yaml.placeOf(entry).key,
                      "expected 'Steps:', and under it each step after a dash");
    }
  }
}

// A number's type is not known yet, and a step may say that its repeated keys are meant.
void dropEarlyErrors(ParsedYaml& yaml) {
  std::vector<Span> repeating;
  for (const Value step : yaml.document.root().find("Steps")) {
    if (step.find("repeats").boolean()) repeating.push_back(yaml.placeOf(step).value);
  }
  std::ranges::sort(repeating, {}, &Span::offset);
  std::erase_if(yaml.diagnostics, [&](const Diagnostic& one) {
    if (one.rule == kTooLargeRule) return true;
    const auto step = std::ranges::upper_bound(repeating, one.span.offset, {}, &Span::offset);
    return one.message.find(" is repeated;") != std::string::npos && step != repeating.begin() &&
           one.span.offset < std::prev(step)->end();
  });
}

}  // namespace

Span PlacedPath::spanAt(size_t offset) const {
  const size_t quotes = span.length - std::min<size_t>(span.length, text.size());
  if (span.length < text.size() || (quotes != 0 && quotes != 2)) return span;
  const size_t end = std::min(text.find('/', offset), text.size());
  return {static_cast<uint32_t>(span.offset + quotes / 2 + offset),
          static_cast<uint32_t>(end - std::min(end, offset))};
}

PatchText readPatch(std::string_view text) {
  PatchText patch{parseYaml(text)};
  dropEarlyErrors(patch.yaml);
  patch.diagnostics = std::move(patch.yaml.diagnostics);
  const auto attempt = [&](const auto& action) {
    try {
      action();
    } catch (const StepError& error) {
      patch.diagnostics.push_back({Severity::Error, error.span, error.what()});
    }
  };
  if (countErrors(patch.diagnostics) == 0) attempt([&] { checkHeading(patch.yaml); });
  if (countErrors(patch.diagnostics) != 0) return patch;
  StepReader reader(patch.yaml, text);
  for (const Value item : patch.yaml.document.root().find("Steps")) {
    attempt([&] { patch.steps.push_back(reader.read(item)); });
  }
  return patch;
}

}  // namespace edit

bool looksLikePatch(std::string_view start) {
  if (start.starts_with("\xEF\xBB\xBF")) start.remove_prefix(3);
  const auto skipTo = [&](size_t at) { start.remove_prefix(std::min(at, start.size())); };
  for (;;) {
    skipTo(start.find_first_not_of(" \t\r\n{\"'"));
    if (!start.starts_with('#') && !start.starts_with('%') && !start.starts_with("---")) break;
    skipTo(start.starts_with("---") ? 3 : start.find_first_of("\r\n"));
  }
  if (!start.starts_with(edit::kPatchHeading)) return false;
  skipTo(start.find_first_not_of(" \t\"'", edit::kPatchHeading.size()));
  return start.starts_with(':');
}

}  // namespace lw::byml
