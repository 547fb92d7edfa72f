#pragma once

#include <deque>
#include <functional>

#include "base/hash_map.h"
#include "features/param/effective.h"

namespace lw::param {

// Far above the six of any real file.
inline constexpr size_t kMaxAncestors = 32;

// Works out effective values. They live as long as the resolver, the schema and the files do.
class Resolver {
 public:
  struct Lookup {
    const File* file = nullptr;
    std::string remark;  // why there is none, or what is odd about it
  };
  using FindFile = std::function<Lookup(const std::string& resource)>;

  // The schema may be empty.
  Resolver(const Schema& schema, FindFile findFile)
      : schema_(&schema), findFile_(std::move(findFile)) {}

  // Throws Error if the result would be too large or too deep.
  const Effective& resolve(const File& file);

  // About `$parent` and `$type`, in any of the files.
  const Findings& findings() const { return findings_; }
  // The files that root `$parent`s lead to from one that has been resolved, nearest first.
  std::vector<const File*> ancestorsOf(const File& file) const;

 private:
  using Child = Effective::Child;
  class Entries;

  // These take the parent as a Child, whose node is null if there is none.
  const Effective& fill(Effective& node, Child parent);
  void fillObject(Effective& node, Child parent);
  void fillMembers(Effective& node, Child parent);
  void fillWithoutClass(Effective& node, Child parent);
  void fillBuffer(Effective& node, Child parent);
  void fillMap(Effective& node, Child parent);

  Effective& create(Effective::Kind kind, const Member* member, bool isElement);
  Effective& createIn(const Effective& holder, byml::Value written, const Member* member);
  const Effective& defaultOf(const Member& member, bool isElement);
  Child asDictionary(Child parent);
  void spend(size_t nodes);

  std::string_view classOfRoot(const File& file);
  void chooseClass(Effective& node);
  Child followParent(const Effective& node, byml::Value path);
  Child refuseParent(const Effective& node, byml::Value path, const std::string& reason);
  void warn(const File* file, byml::Value at, std::string message);

  const Schema* schema_;
  FindFile findFile_;
  std::deque<Effective> nodes_;
  std::map<const void*, const Effective*> resolved_;  // by file, or by member for a default
  std::map<const void*, const Effective*> elementDefaults_;
  std::map<const File*, const File*> rootParents_;
  std::vector<const File*> inProgress_;
  Findings findings_;
  size_t depth_ = 0;
  size_t spent_ = 0;
};

}  // namespace lw::param
