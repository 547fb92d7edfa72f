#include "formats/xlink/binary/writer.h"

#include <algorithm>

#include "base/format.h"
#include "formats/xlink/binary/collect_names.h"
#include "formats/xlink/binary/reader.h"
#include "formats/xlink/binary/write_context.h"
#include "formats/xlink/compare.h"
#include "formats/xlink/global_count.h"

namespace lw::xlink {
namespace {

class Writer {
 public:
  Writer(const Database& database, const Format& format, const Baseline* baseline,
         const Store& store)
      : database_(database),
        format_(format),
        layout_(layoutOf(format.generation)),
        store_(store),
        former_(baseline, format, database.defines),
        names_(former_, format.encoding, store),
        byHash_(orderByHash(database.users)) {
    if (baseline == nullptr) return;
    for (size_t i = 0; i < baseline->users.size(); ++i) {
      formerByHash_.emplace(baseline->database.users[i].hash, i);
    }
  }

  Bytes write() {
    collectNames();
    ValuePools values(former_, format_, database_.defines, names_, store_);
    ConditionPool conditions(former_, layout_, names_);
    const WriteContext context = {layout_, store_, former_, names_, values, conditions, current_};

    // The users come after the pools in the file, but fill them.
    ByteWriter users(format_.order);
    std::vector<size_t> userOffsets;
    forEachUser([&](const User& user) {
      userOffsets.push_back(users.size());
      writeUser(users, context, user, formerOf(user));
    });
    conditions.finish();

    const Layout::Header& f = layout_.header;
    ByteWriter out(format_.order);
    out.reserve(2 * users.size());
    const NewRecord header(out, f.size, former_.bytes(0, f.size));
    std::ranges::copy(kMagic, out.data());
    header.set(f.version, format_.version);
    header.set(f.userCount, byHash_.size());
    for (const size_t user : byHash_) out.write(database_.users[user].hash);
    if (out.size() % layout_.wordSize != 0 && former_.baseline() != nullptr) {
      out.append(former_.bytes(former_.baseline()->hashPaddingAt, 4));
    }
    out.padTo(layout_.wordSize);
    std::vector<NewRecord> positions;
    positions.reserve(byHash_.size());
    while (positions.size() < byHash_.size()) positions.emplace_back(out, layout_.wordSize);

    writeDefines(out, database_.defines, format_, former_, store_);
    values.write(out, header);
    for (size_t i = 0; i < positions.size(); ++i) {
      positions[i].set(layout_.word, out.size() + userOffsets[i]);
    }
    out.append(users.take());
    header.set(f.conditionPosition, out.size());
    conditions.write(out);
    header.set(f.namePosition, out.size());
    const size_t namesAt = out.size();
    names_.write(out);
    markEncoding(out, namesAt);
    out.padTo(layout_.wordSize);
    header.set(f.fileSize, out.size());
    return out.take();
  }

 private:
  // An unused string that is not valid UTF-8 settles the encoding.
  void markEncoding(ByteWriter& out, size_t namesAt) const {
    if (format_.encoding == Encoding::Utf8) return;
    Bytes strings(out.data() + namesAt, out.size() - namesAt);
    const auto add = [&](StringId text) {
      strings += encodeOrFail(store_[text], format_.encoding) + '\0';
    };
    const ParamDefines& defines = database_.defines;
    for (const auto* list : {&defines.user, &defines.asset, &defines.trigger}) {
      for (const Param& define : *list) {
        add(define.name);
        if (define.kind == ValueKind::String) add(define.string());
      }
    }
    if (!wouldBeMisreadAsUtf8(strings)) return;
    out.append("\x82\xA0");
    out.appendZeros(1);
  }

  template <typename Visit>
  void forEachUser(Visit visit) {
    for (const size_t index : byHash_) {
      current_ = {};
      try {
        visit(database_.users[index]);
      } catch (const Error& error) {
        throw UnwritableUser(error, index, current_);
      }
    }
  }

  FormerUser formerOf(const User& user) const {
    const auto found = formerByHash_.find(user.origin.value_or(user.hash));
    if (found == formerByHash_.end()) return {noUser_, noStoredUser_};
    const Baseline& baseline = *former_.baseline();
    return {baseline.database.users[found->second], baseline.users[found->second]};
  }

  void collectNames() {
    // Nintendo stores these though nothing points at them. A baseline has its own ways.
    if (!former_.keepsPools()) {
      names_.add(StringId::Empty);
      const ParamDefines& defines = database_.defines;
      for (const auto* list : {&defines.user, &defines.asset, &defines.trigger}) {
        for (const Param& define : *list) names_.add(define.name);
      }
    }
    NameCollector collector(names_, layout_, store_);
    forEachUser([&](const User& user) {
      // A stored name is the only way for the next reader to turn the hash back into one.
      const auto held = formerByHash_.find(user.hash);
      const bool heldByHashAlone =
          held != formerByHash_.end() && !former_.baseline()->users[held->second].nameIsStored;
      if (user.name && !heldByHashAlone) names_.add(*user.name);
      collector.addUser(user, current_);
    });
    names_.finish();
  }

  const Database& database_;
  const Format& format_;
  const Layout& layout_;
  const Store& store_;
  FormerFile former_;
  NameTable names_;
  std::vector<size_t> byHash_;
  HashMap<uint32_t, size_t> formerByHash_;
  User noUser_;
  StoredUser noStoredUser_;
  Part current_;
};

[[noreturn]] void failReadBack(std::string_view problem) {
  throw Error(
      format("the result did not read back as written ({}), so it was not saved; this is a "
             "fault in Linkwright, please report it",
             problem));
}

}  // namespace

Bytes writeBinary(const Database& database, const Format& format, const Baseline* baseline,
                  const Store& store) {
  return Writer(database, format, baseline, store).write();
}

Bytes writeVerified(const Database& edited, const Format& format, const Baseline* baseline,
                    Store& store) {
  std::optional<Database> settled;
  if (baseline != nullptr && baseline->format.generation == Generation::D &&
      format.generation == Generation::D) {
    settled = withSettledCounts(edited, baseline->database, store);
  }
  const Database& database = settled ? *settled : edited;
  Bytes bytes = writeBinary(database, format, baseline, store);
  Baseline again;
  try {
    again = readBinary(std::move(bytes), store);
  } catch (const Error& error) {
    failReadBack(error.what());
  }
  for (const Diagnostics* problems : {&again.flaws, &again.changes}) {
    if (!problems->empty()) failReadBack(problems->front().message);
  }
  if (const auto difference = findReadBackDifference(database, again.database, store)) {
    failReadBack(*difference);
  }
  return std::move(again.bytes);
}

}  // namespace lw::xlink
