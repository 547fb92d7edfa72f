#include "formats/byml/typing/evidence.h"

#include <algorithm>

#include "base/spelling.h"

namespace lw::byml::typing {
namespace {

using Source = Evidence::Source;

bool namesVector(std::string_view key) {
  constexpr auto kEndings = std::to_array<std::string_view>(
      {"Center", "Color", "Dir", "Direction", "Normal", "Offset", "Pos", "Position", "Rot",
       "Rotate", "Rotation", "Scale", "Size", "Trans", "Translate", "Translation", "Vec",
       "Vector"});
  return std::ranges::any_of(kEndings, [key](std::string_view ending) {
    return key.size() >= ending.size() &&
           equalIgnoringCase(key.substr(key.size() - ending.size()), ending);
  });
}

void noteVector(Evidence& evidence, Value array, uint32_t floats, uint32_t witnesses) {
  if (floats < 2 || floats > 4) return;
  evidence.floats = floats;
  evidence.isVector = namesVector(array.key()) || (floats == 3 && witnesses >= 3);
}

Evidence fromTally(const Tally& tally, Way way, Source source) {
  const Value value = way.back().value;
  Evidence evidence{tally.types, source};
  evidence.areHashes = (tally.types & kNumbers) == kIntOrUnsigned && tally.mayBeHashes();
  noteVector(evidence, value, tally.floatsInEach, tally.count);
  if (way.size() > 1 && tally.areInTuples() && !evidence.areHashes) {
    const uint32_t index = indexIn(way[way.size() - 2].value, value);
    if (index < Tally::kLongestTuple && tally.typesByIndex[index] != 0) {
      evidence.types = tally.typesByIndex[index];
    }
  }
  return evidence;
}

// The maps of Breath of the Wild give these as one float or as three.
bool isScaleOrRotation(Way way) {
  if (way.size() < 2 || way[way.size() - 2].actor.key() != "UnitConfigName") return false;
  const std::string_view key = way.back().value.key();
  return key == "Scale" || key == "Rotate";
}

Evidence fromGame(Way way) {
  if (isScaleOrRotation(way)) {
    return {.types = setOf(Type::Float) | setOf(Type::Array),
            .source = Source::Game,
            .floats = 3,
            .isVector = true};
  }
  const Way above = way.first(way.size() - 1);
  const bool isPart = isScaleOrRotation(above) && above.back().value.type() == Type::Array;
  return {isPart ? setOf(Type::Float) : Types{0}, Source::Game};
}

}  // namespace

std::string_view Evidence::whoHas() const {
  switch (source) {
    case Source::Schema: return "the schema has";
    case Source::Base: return "the original has";
    case Source::Parent: return "the parent has";
    case Source::Example: return "an existing file of this kind has";
    case Source::Game: return "the game has";
    default: return isSure ? "the other items have" : "most other items have";
  }
}

Value Witnesses::lead() const {
  return sources_->base || sources_->examples.empty() ? sources_->base : sources_->examples[0];
}

bool Witnesses::trustsLead() {
  return sources_->base || (sources_->guide == nullptr && !censusOfText().hasOddNumbers());
}

const Census& Witnesses::censusOfText() {
  if (!census_) census_.emplace(text_->document.root(), Census::Scope::NumbersOfItems);
  return *census_;
}

Evidence Witnesses::fromFormer(Way way, Trail trail, Source source) {
  const Value value = way.back().value;
  const Value former = trail.back();
  Evidence evidence{setOf(former.type()), source, former};
  if (!evidence) return evidence;
  const bool isResized = value.type() == Type::Array && value.size() != former.size();
  const uint32_t floats = isResized ? countFloats(former) : 0;
  if (value.type() == former.type() && floats == 0) return evidence;
  const bool areNumbers = isNumber(former.type()) && isNumber(value.type());
  if (areNumbers && (evidence.types & kIntOrUnsigned) == 0) return evidence;

  // The other items may show that the game takes more than the one form.
  const Tally* all = lenders_.amongAllItems(trail, way);
  if (all == nullptr) {
    noteVector(evidence, value, floats, 1);
    return evidence;
  }
  const Evidence others = fromTally(*all, way, Source::Siblings);
  const Types shape = isNumber(value.type()) ? kNumbers : setOf(value.type());
  const bool hasOtherShape = (evidence.types & shape) == 0 && (others.types & shape) != 0;
  if (hasOtherShape || (others.areHashes && isNumber(former.type()))) return others;
  noteVector(evidence, value, all->floatsInEach, all->count);
  return evidence;
}

Evidence Witnesses::fromSiblings(Way way, Trail trail, Source source) {
  if (const Tally* near = lenders_.amongItems(trail, way)) {
    const Evidence evidence = fromTally(*near, way, source);
    const Type type = way.back().value.type();
    const Tally* all = lenders_.amongAllItems(trail, way);
    if (all == nullptr || all == near) return evidence;
    // A few near ones may agree by chance.
    const Evidence wider = fromTally(*all, way, source);
    const bool hasOtherShape = !isNumber(type) && (wider.types & setOf(type)) != 0;
    return wider.areHashes || hasOtherShape ? wider : evidence;
  }
  const Tally* entries = lenders_.amongEntries(trail, way);
  if (entries == nullptr) return {};
  Evidence evidence = fromTally(*entries, way, source);
  evidence.knowsShape = false;
  return evidence;
}

Evidence Witnesses::fromText(Way way) {
  const Value value = way.back().value;
  if (text_->placeOf(value).style == Style::Invalid) {
    const Tally* tally = censusOfText().find(way, Census::Actors::Same);
    return tally != nullptr ? fromTally(*tally, way, Source::Siblings) : Evidence();
  }
  if (!isNumber(value.type())) return {};
  const Verdict verdict = censusOfText().judge(way);
  return {.types = setOf(verdict.type), .isSure = verdict.isSure};
}

Evidence Witnesses::fromExamples(Way way, Trail trail) {
  for (const Value& example : sources_->examples) {
    const bool isLead = !sources_->base && &example == sources_->examples.data();
    const std::vector<Value> own =
        isLead ? std::vector(trail.begin(), trail.end()) : lenders_.follow(example, way);
    Evidence evidence = fromFormer(way, own, Source::Example);
    if (!evidence) evidence = fromSiblings(way, own, Source::Example);
    evidence.source = Source::Example;
    evidence.knowsShape = false;
    if ((evidence.types & kNumbers) != 0) return evidence;
  }
  return {};
}

Evidence Witnesses::ask(Way way, Trail trail) {
  TypeGuide::Answer answer;
  if (sources_->guide != nullptr) {
    values_.clear();
    for (const Step& step : way) values_.push_back(step.value);
    answer = sources_->guide->at(values_);
    if (answer.declared != Type::Null) return {setOf(answer.declared), Source::Schema};
  }
  const bool hasBase = static_cast<bool>(sources_->base);
  Evidence evidence = hasBase ? fromGame(way) : Evidence();
  if (!evidence && hasBase) evidence = fromFormer(way, trail, Source::Base);
  if (!evidence && answer.inherited) {
    const Way below = way.subspan(answer.inheritedAt);
    const std::vector<Value> inherited = lenders_.follow(answer.inherited, below);
    evidence = fromFormer(below, inherited, Source::Parent);
    if (!evidence) evidence = fromSiblings(below, inherited, Source::Parent);
  }
  if (!evidence && hasBase) evidence = fromSiblings(way, trail, Source::Siblings);
  if (!evidence) evidence = fromText(way);
  const Type type = way.back().value.type();
  if ((evidence && evidence.isSure) || (!isNumber(type) && type != Type::Null)) return evidence;
  const Evidence lent = fromExamples(way, trail);
  return lent ? lent : evidence;
}

}  // namespace lw::byml::typing
