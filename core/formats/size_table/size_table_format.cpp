#include "formats/size_table/size_table_format.h"

#include "base/format.h"
#include "formats/size_table/size_table.h"

namespace lw {
namespace {

class SizeTableModel final : public Model {
 public:
  SizeTableModel(const Format& format, std::string name, Bytes bare)
      : Model(format, std::move(name)),
        bare_(std::move(bare)),
        edition_{archive::gameOfForeignTable(bare_), &platformOf(ByteOrder::Little)} {
    if (edition_.game != nullptr) return;
    const archive::SizeTable table(bare_);
    edition_ = archive::editionOf(table.game());
    counts_ = {table.hashCount(), table.nameCount()};
  }

  std::optional<ByteView> binary() const override { return bare_; }

  Variant variant(const Target& /*target*/) const override {
    return {std::string(format().naming().title), 0, edition_.platform->order};
  }

  std::vector<Fact> facts() const override {
    const std::string order = edition_.platform->order == ByteOrder::Big ? "big" : "little";
    std::vector<Fact> facts = {{"format",
                                lw::format("resource size table ({})", magic()),
                                {{"format", magic()}, {"kind", std::string("binary")}}},
                               {"game",
                                std::string(edition_.game->title),
                                {{"game", std::string(edition_.game->codeName)}}},
                               {"platform",
                                lw::format("{} ({}-endian)", edition_.platform->title, order),
                                {{"byteOrder", order}}}};
    if (counts_) {
      const auto [hashes, names] = *counts_;
      facts.push_back({"entries",
                       lw::format("{} by hash, {} by name", hashes, names),
                       {{"hashEntries", hashes}, {"nameEntries", names}}});
    }
    return facts;
  }

  // Reading has checked the counts and the order of the entries.
  Problems check(const Target& target, Scrutiny scrutiny) const override {
    const auto [game, platform] = target.edition;
    // Later games with this engine have tables like that of Tears of the Kingdom.
    if ((game != nullptr && game->generation != edition_.game->generation) ||
        (platform != nullptr && platform->order != edition_.platform->order)) {
      return {{Severity::Error, name(),
               lw::format("this size table is for {} on {}, and the files around it are not",
                          edition_.game->title, edition_.platform->title)}};
    }
    if (counts_ || scrutiny == Scrutiny::Errors) return {};
    return {{Severity::Warning, name(),
             lw::format("this is a size table of {}, whose entries cannot be checked",
                        edition_.game->title)}};
  }

 private:
  std::string magic() const { return bare_.substr(0, bare_.starts_with("RESTBL") ? 6 : 4); }

  Bytes bare_;
  Edition edition_;
  std::optional<std::pair<uint64_t, uint64_t>> counts_;  // nothing for another game's table
};

class SizeTableFormat final : public Format {
 public:
  SizeTableFormat() : Format({"size table", "a resource size table", {"rsizetable"}, ""}) {}

  bool recognises(ByteView start) const override { return archive::isSizeTable(start); }

  ModelPtr read(std::string name, Bytes bare) const override {
    return std::make_shared<SizeTableModel>(*this, std::move(name), std::move(bare));
  }
};

}  // namespace

std::unique_ptr<Format> makeSizeTableFormat() { return std::make_unique<SizeTableFormat>(); }

}  // namespace lw
