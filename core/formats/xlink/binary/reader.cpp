#include "formats/xlink/binary/reader.h"

#include <algorithm>

#include "base/crc32.h"
#include "base/error.h"
#include "base/format.h"
#include "base/hash_map.h"
#include "formats/xlink/binary/detect.h"
#include "formats/xlink/binary/read_context.h"

namespace lw::xlink {
namespace {

// Nothing points at a user's name, but the name table usually holds it.
void identifyUsers(ReadContext& in, const RecordArray& hashes) {
  std::vector<User>& users = in.out.database.users;
  HashMap<uint32_t, size_t> byHash(hashes.count());
  users.resize(hashes.count());
  in.out.users.resize(hashes.count());
  for (size_t i = 0; i < users.size(); ++i) {
    users[i].hash = hashes[i].u32(kU32);
    if (!byHash.try_emplace(users[i].hash, i).second) {
      ReadContext::fail(hashes[i].offset(),
                        format("two users have the hash 0x{:08x}", users[i].hash));
    }
    if (i > 0 && users[i].hash < users[i - 1].hash) {
      in.flaw(Severity::Error, hashes[i].offset(),
              "the users are out of order, so the game misses some");
    }
  }
  for (const StoredString& string : in.out.strings) {
    const auto found = byHash.find(crc32(in.bytesOf(string)));
    if (found == byHash.end()) continue;
    // A name in a second Shift-JIS spelling would hash differently when its text is read back.
    if (hashName(in.store[string.text], in.out.format.encoding) != found->first) continue;
    users[found->second].name = string.text;
    in.out.users[found->second].nameIsStored = true;
  }
}

void readUsers(ReadContext& in, const RecordArray& positions) {
  uint64_t bytesRead = 0;
  for (size_t i = 0; i < positions.count(); ++i) {
    User& user = in.out.database.users[i];
    const uint64_t at = positions[i][in.layout.word];
    try {
      bytesRead += readUser(in, at, user, in.out.users[i]) - at;
    } catch (const Error& error) {
      ReadContext::fail(
          error.offset().value_or(positions[i].offset()),
          format("in user {}: {}", quoted(displayName(user, in.store)), error.what()));
    }
    if (bytesRead > in.file.size()) ReadContext::fail(positions[i].offset(), "two users overlap");
  }
}

}  // namespace

Baseline readBinary(Bytes bytes, Store& store) {
  Baseline baseline;
  baseline.bytes = std::move(bytes);
  baseline.format = detectFormat(baseline.bytes);
  baseline.database.module = baseline.format.module;

  ReadContext in(baseline, store);
  const Layout& layout = in.layout;
  const uint64_t userCount = in.header[layout.header.userCount];
  const RecordArray hashes(in.file, in.header.end(), userCount, 4, "the users' hashes");
  const RecordArray positions(in.file, roundUp(hashes.end(), layout.wordSize), userCount,
                              layout.wordSize, "the users' positions");
  if (userCount > in.file.size() / layout.user.size) {
    ReadContext::fail(in.header.offsetOf(layout.header.userCount),
                      "the file has no room for this many users");
  }
  uint64_t firstUserAt = in.header[layout.header.conditionPosition];
  for (size_t i = 0; i < userCount; ++i) {
    firstUserAt = std::min(firstUserAt, positions[i][layout.word]);
  }

  if (hashes.end() % layout.wordSize != 0) baseline.hashPaddingAt = hashes.end();
  baseline.definesAt = positions.end();
  readNameTable(in, findDefineStrings(in));
  const size_t assetSetsAt = roundUp(readDefines(in), layout.wordSize);
  readPools(in, static_cast<uint32_t>(assetSetsAt), firstUserAt);
  readConditions(in);
  identifyUsers(in, hashes);
  readUsers(in, positions);
  return baseline;
}

}  // namespace lw::xlink
