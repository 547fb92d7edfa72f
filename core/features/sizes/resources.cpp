#include "features/sizes/resources.h"

#include "base/format.h"
#include "base/problems.h"
#include "base/unpack_limits.h"
#include "formats/sarc/sarc.h"
#include "vfs/layers.h"

namespace lw::sizes {
namespace {

// Members can share their bytes, so that a tiny file may have billions of paths through it.
constexpr size_t kCostOfMember = 4096;

struct ResourceWalk {
  const Edition* edition;
  const archive::Dictionaries* dictionaries;
  const ResourceVisitor* visitor;
  bool dlc = false;
  uint64_t spent = 0;

  void visit(Resource resource, size_t depth) {
    try {
      Bytes bare;
      if (isUnpacked(resource)) {
        bare = archive::peel(Bytes(resource.bytes), {}, *dictionaries).content;
        resource.bytes = bare;
        spent += bare.size();
      }
      // The DLC's AocMainField.pack is emptied so that the game reads loose maps instead.
      const bool isPack = resource.rule.listsMembers && !resource.bytes.empty();
      const auto pack = isPack ? std::optional(archive::Sarc(resource.bytes)) : std::nullopt;
      if (visitor->take(resource) && pack) visitMembers(resource.path, *pack, depth + 1);
    } catch (const archive::MissingDictionary&) {
      throw;
    } catch (const InvalidFile&) {
      throw;
    } catch (const Error& error) {
      visitor->fail(resource.path, error);
    }
  }

  static bool isUnpacked(const Resource& resource) {
    return resource.rule.entry != SizeRule::Entry::Never && !resource.rule.countsStoredSize &&
           archive::isLayer(resource.bytes) && !archive::isArchive(resource.bytes);
  }

  void visitMembers(const std::string& path, const archive::Sarc& pack, size_t depth) {
    if (depth > archive::kMaxLayers) throw Error("its members are nested too deeply");
    for (const archive::Sarc::Member& member : pack.members()) {
      spent += kCostOfMember + member.content.size();
      if (spent > archive::kMaxUnpackedSize) throw Error("it holds too much to list all of it");
      visit({.path = lw::format("{}//{}", path, member.name),
             .name = sizeEntryName(*edition, member.name, dlc),
             .rule = sizeRuleOf(*edition, member.name),
             .bytes = member.content,
             .isMember = true,
             .hasName = member.hasName},
            depth);
    }
  }
};

}  // namespace

void visitResources(const Edition& edition, const archive::Dictionaries& dictionaries, Resource top,
                    bool dlc, const ResourceVisitor& visitor) {
  ResourceWalk{&edition, &dictionaries, &visitor, dlc}.visit(std::move(top), 0);
}

}  // namespace lw::sizes
