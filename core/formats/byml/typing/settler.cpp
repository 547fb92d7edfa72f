#include "formats/byml/typing/settler.h"

#include <algorithm>

#include "base/format.h"
#include "formats/byml/typing/messages.h"

namespace lw::byml::typing {
namespace {

constexpr size_t kMostOfOneSeverity = 100;

size_t countValues(Value value) {
  size_t count = 1;
  for (const Value child : value) count += countValues(child);
  return count;
}

// All numbers are one shape, and so are both kinds of binary data.
int countShapes(Types types) {
  const Types blobs = setOf(Type::Binary) | setOf(Type::AlignedBinary);
  return std::popcount(static_cast<Types>(types & ~(kNumbers | blobs))) +
         ((types & kNumbers) != 0 ? 1 : 0) + ((types & blobs) != 0 ? 1 : 0);
}

class Settler {
 public:
  Settler(const ParsedYaml& text, const TypeSources& sources)
      : text_(&text), sources_(&sources), witnesses_(text, sources) {
    for (const Diagnostic& one : text.diagnostics) {
      if (one.severity == Severity::Warning) doubted_.insert(one.span.offset);
    }
  }

  Settlement run() {
    trustsLead_ = witnesses_.trustsLead();
    const bool isPlain = trustsLead_ && witnesses_.hasOnlyText() && text_->diagnostics.empty();
    if (!isPlain || hasTightComma()) visit(text_->document.root(), witnesses_.lead());
    reportRemovals();
    reportWidened();
    return std::move(out_);
  }

 private:
  void report(Severity severity, Value at, std::string message) {
    if (++(severity == Severity::Error ? errors_ : warnings_) > kMostOfOneSeverity) return;
    const Place& place = text_->placeOf(at);
    Span span = place.value;
    if (place.style == Style::Block) span = place.key.length > 0 ? place.key : Span{span.offset, 1};
    if (place.style == Style::Missing && span.offset > 0) span = {span.offset - 1, 1};
    out_.diagnostics.push_back({severity, span, std::move(message)});
  }

  // What checkCommas looks for, which is all that can be wrong with a sound text by itself.
  bool hasTightComma() const {
    const std::span<const Node> nodes = text_->document.nodes();
    const std::vector<Place>& places = text_->places;
    for (size_t id = 1; id < places.size(); ++id) {
      if (nodes[id].type == Type::Int &&
          places[id].value.offset == places[id - 1].value.end() + 1 &&
          nodes[id - 1].type == Type::Int) {
        return true;
      }
    }
    return false;
  }

  bool needsNoLook(Value scalar, Value former) const {
    if (!trustsLead_) return false;
    if (witnesses_.hasOnlyText()) return text_->diagnostics.empty();
    if (scalar.type() != former.type() || scalar.type() == Type::Null) return false;
    return sources_->guide == nullptr || sameValue(scalar, former);
  }

  void visit(Value value, Value former) {
    const Type type = value.type();
    if (!isContainer(type) && needsNoLook(value, former)) return;
    way_.emplace_back(value);
    trail_.push_back(former);
    if (!isContainer(type)) {
      checkScalar(value, former);
    } else if (checkContainer(value, former)) {
      if (former.type() != type) trail_.back() = former = {};
      if (type == Type::Array) {
        visitItems(value, former);
      } else {
        visitEntries(value, former);
      }
    }
    way_.pop_back();
    trail_.pop_back();
  }

  void visitItems(Value array, Value former) {
    if (!former) {
      for (const Value item : array) visit(item, {});
      return;
    }
    if (former.size() > array.size()) noteRemoved(array, former.size() - array.size());
    const ChangedItems changed = findChangedItems(array, former);
    const uint32_t end = trustsLead_ ? changed.last : array.size();
    for (uint32_t index = trustsLead_ ? changed.first : 0; index < end; ++index) {
      Value match = former.at(index < changed.first ? index : index + former.size() - array.size());
      if (index >= changed.first && index < changed.last) {
        match = changed.formers[index - changed.first];
      }
      visit(array.at(index), match);
    }
  }

  void visitEntries(Value map, Value former) {
    const Step ours = way_.back();
    const Step theirs(former);
    for (const Value entry : map) {
      visit(entry, former ? witnesses_.lenders().entryFor(ours, theirs, entry) : Value());
    }
    if (former.size() > map.size()) noteRemoved(map, former.size() - map.size());
  }

  void checkScalar(Value value, Value former) {
    const Place& place = text_->placeOf(value);
    if (place.isTagged) {
      if (value.type() == Type::Int64 && former.type() == Type::Int) widened_.push_back(value);
      return;
    }
    const bool isTooLarge =
        place.style == Style::Invalid && !text_->digits.at(place.value.offset).empty();
    if (value.type() == Type::Null && !isTooLarge && place.style != Style::Missing) return;
    Evidence evidence = witnesses_.ask(way_, trail_);
    if (!evidence && value.type() == Type::String && doubted_.contains(place.value.offset)) {
      const Tally* tally = witnesses_.censusOfText().find(way_, Census::Actors::Same);
      if (tally != nullptr) evidence.types = tally->types & kNumbers;
    }
    if ((isNumber(value.type()) || isTooLarge) && (evidence.types & kNumbers) != 0) {
      settleNumber(value, evidence);
    } else if (!isTooLarge) {
      checkShape(value, evidence);
    }
  }

  void settleNumber(Value number, const Evidence& evidence) {
    const Type own = number.type();
    const Types wanted = evidence.types & kNumbers;
    const bool isUsual = (wanted & setOf(own)) != 0;
    if (!evidence.isSure ||
        (isUsual && own == Type::Int && wanted != setOf(own) && !evidence.areHashes)) {
      report(Severity::Warning, number, describeMixedTypes(*text_, number, evidence));
      return;
    }
    if (isUsual) return;
    // The file being replaced may be the very mistake that a decimal point is meant to mend.
    const bool mayNarrow = evidence.source != Evidence::Source::Example || own != Type::Float ||
                           wanted == setOf(Type::Double);
    std::optional<Node> settled;
    int fits = 0;
    for (Types left = wanted; left != 0 && mayNarrow; left &= left - 1) {
      const std::optional<Node> node = untaggedNumberAs(*text_, number, firstOf(left));
      if (node && fits++ == 0) settled = node;
    }
    if (fits == 1 || (fits > 1 && evidence.areHashes)) {
      out_.numbers.emplace_back(number.id(), *settled);
    } else {
      report(Severity::Error, number, describeMisfit(*text_, number, evidence));
    }
  }

  // These say whether it is sound.
  bool checkShape(Value value, const Evidence& evidence) {
    const bool isSettled =
        countShapes(evidence.types) == 1 || evidence.source == Evidence::Source::Game;
    if (!evidence.knowsShape || !isSettled || (evidence.types & setOf(value.type())) != 0) {
      return true;
    }
    report(Severity::Error, value, describeOtherShape(*text_, value, evidence));
    return false;
  }

  bool checkContainer(Value value, Value former) {
    if (text_->placeOf(value).isTagged) return true;
    const bool isLikeFormer = value.type() == former.type() && value.size() == former.size();
    if (isLikeFormer && trustsLead_) return true;
    Evidence evidence = witnesses_.hasOnlyText() ? Evidence() : witnesses_.ask(way_, trail_);
    // What the base has stays, whatever a schema says of it.
    if (sources_->base && value.type() == former.type()) evidence.types |= setOf(value.type());
    if (!checkShape(value, evidence)) return false;
    if (!evidence.knowsShape) evidence = {};
    if (value.type() == Type::Array)
      return checkCommas(value, evidence) && checkLength(value, evidence);
    return checkParts(value, evidence);
  }

  // `[0,5, 2.5]`, as typed by someone who writes a decimal comma.
  bool checkCommas(Value array, const Evidence& evidence) {
    if (text_->placeOf(array).style != Style::Flow || array.size() == evidence.floats) return true;
    Value whole;
    bool hasSpaces = false;
    bool hasFloats = evidence.floats > 0;
    for (uint32_t index = 0; index < array.size(); ++index) {
      const Value item = array.at(index);
      if (!isNumber(item.type())) return true;
      hasFloats = hasFloats || item.type() == Type::Float;
      const Value next = array.at(index + 1);
      if (!next) break;
      if (text_->placeOf(next).value.offset != text_->placeOf(item).value.end() + 1) {
        hasSpaces = true;
      } else if (!whole && item.type() == Type::Int && next.type() == Type::Int &&
                 next.integer() >= 0) {
        whole = item;
      }
    }
    if (!whole || !hasSpaces || !hasFloats) return true;
    report(Severity::Error, whole,
           describeDecimalComma(whole, array.at(indexIn(array, whole) + 1)));
    return false;
  }

  bool checkLength(Value array, const Evidence& evidence) {
    if (evidence.floats == 0 || array.size() == evidence.floats) return true;
    if (evidence.isVector || evidence.floats == 3) {
      report(evidence.isVector ? Severity::Error : Severity::Warning, array,
             describeOtherLength(array, evidence.floats, evidence));
    }
    return !evidence.isVector;
  }

  // A vector is read whole, so a part that is left out is not inherited.
  bool checkParts(Value map, const Evidence& evidence) {
    const Value former = evidence.former;
    if (evidence.source != Evidence::Source::Base || former.type() != Type::Dictionary ||
        map.size() >= former.size() || !Step(former).isVector) {
      return true;
    }
    report(Severity::Error, map, describeOtherLength(map, former.size(), evidence));
    return false;
  }

  void noteRemoved(Value container, uint32_t count) {
    removed_ += count;
    if (count <= mostRemoved_) return;
    mostRemoved_ = count;
    emptiest_ = container;
  }

  void reportRemovals() {
    constexpr size_t kMany = 10;
    constexpr size_t kSeveral = 3;
    if (!sources_->base || removed_ < kSeveral) return;
    if (removed_ < kMany && 2 * countValues(text_->document.root()) > countValues(sources_->base)) {
      return;
    }
    warnings_ = 0;
    report(Severity::Warning, emptiest_,
           format("this text removes {} entries of the original, {} of them from here; check that "
                  "it has not been cut short",
                  removed_, mostRemoved_ == removed_ ? "all" : format("{}", mostRemoved_)));
  }

  void reportWidened() {
    constexpr size_t kSeveral = 3;
    if (!sources_->base || widened_.size() < kSeveral) return;
    report(Severity::Warning, widened_[0],
           format("tags make {} of the original's integers 64-bit; if this is from Switch Toolbox, "
                  "where !l means 32 bits, remove them",
                  widened_.size()));
  }

  const ParsedYaml* text_;
  const TypeSources* sources_;
  Witnesses witnesses_;
  bool trustsLead_ = false;
  HashSet<uint32_t> doubted_;  // where the parser has warned
  std::vector<Step> way_;
  std::vector<Value> trail_;
  Settlement out_;
  size_t errors_ = 0;
  size_t warnings_ = 0;
  size_t removed_ = 0;
  uint32_t mostRemoved_ = 0;
  Value emptiest_;
  std::vector<Value> widened_;
};

}  // namespace

Settlement settle(const ParsedYaml& text, const TypeSources& sources) {
  return Settler(text, sources).run();
}

}  // namespace lw::byml::typing
