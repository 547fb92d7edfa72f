#pragma once

// Searches one file after another, with all that is in them. Each thread has its own.

#include <mutex>

#include "features/search/message_sieve.h"
#include "features/search/query.h"
#include "project/catalogue.h"

namespace lw::search {

struct Findings {
  Hits hits;
  Problems warnings;
  std::optional<archive::MissingDictionary> missing;  // one of the game's, so nothing is damaged
};

// The project's catalogue has the names of users, and so reads every database.
struct SharedCatalogue {
  const Catalogue* catalogue = nullptr;
  std::mutex mutex;
};

// Pictures, sounds, models and the like. They are most of a game's bytes, and are not opened.
bool isMedia(std::string_view name);

class FileSearch {
 public:
  FileSearch(SharedCatalogue& shared, const Query& query);

  // `shortName` is the part of the path that counts as the file's name.
  Findings run(const std::string& path, std::string_view shortName);
  Findings run(File file);

 private:
  void guarded(const std::string& name, const std::function<void()>& work);
  void searchBare(const std::string& name, ByteView bare, size_t depth, bool mayHold);
  void searchArchive(const std::string& name, ByteView bare, size_t depth);
  void searchBinary(const std::string& name, ByteView bare, const Format& format, bool mayHold);
  void searchText(const std::string& name, ByteView bare);
  bool searchValues(const TextFile& text, const Format& format);
  void add(const std::string& name, Hits hits);

  SharedCatalogue* shared_;
  const Query* query_;
  Catalogue catalogue_;
  const Format* parameters_;
  const Format* messages_;
  MessageSieve sieve_;
  Findings found_;
  uint64_t spent_ = 0;
};

}  // namespace lw::search
