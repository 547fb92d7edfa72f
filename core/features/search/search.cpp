#include "features/search/search.h"

#include <condition_variable>

#include "base/parallel.h"
#include "features/search/file_search.h"

namespace lw::search {
namespace {

// Hands findings on in the order of their files, whichever are done first.
class InOrder {
 public:
  InOrder(Project& project, size_t count, const Taker& take)
      : project_(&project), count_(count), take_(&take) {}

  void deliver(size_t index, Findings findings) {
    constexpr size_t kMostWaitingHits = 100'000;
    std::unique_lock lock(mutex_);
    turn_.wait(lock,
               [&] { return hasEnded_ || index == next_ || waitingHits_ < kMostWaitingHits; });
    if (hasEnded_) return;
    waitingHits_ += findings.hits.size();
    waiting_.emplace(index, std::move(findings));
    while (const auto ready = waiting_.extract(next_)) {
      const Findings& found = ready.mapped();
      waitingHits_ -= found.hits.size();
      if (!missing_) missing_ = found.missing;
      // If the taker throws, it is not called again.
      hasEnded_ = true;
      if (!found.hits.empty() || !found.warnings.empty()) (*take_)(found.hits, found.warnings);
      project_->report("Searching", ++next_, count_);
      hasEnded_ = false;
    }
    turn_.notify_all();
  }

  void abandon() {
    const std::scoped_lock lock(mutex_);
    hasEnded_ = true;
    turn_.notify_all();
  }

  void requireComplete() const {
    if (missing_) throw archive::MissingDictionary(*missing_);
  }

 private:
  Project* project_;
  size_t count_;
  const Taker* take_;
  std::mutex mutex_;
  std::condition_variable turn_;
  std::map<size_t, Findings> waiting_;
  size_t waitingHits_ = 0;
  size_t next_ = 0;
  bool hasEnded_ = false;
  std::optional<archive::MissingDictionary> missing_;
};

}  // namespace

void searchFiles(Project& project, std::span<const std::string> paths, std::string_view folder,
                 const Query& query, const Taker& take) {
  SharedCatalogue shared = {&project.catalogue()};
  std::vector<std::unique_ptr<FileSearch>> searches(workerCount());
  InOrder results(project, paths.size(), take);
  forEachInParallel(paths.size(), [&](size_t index, size_t worker) {
    try {
      if (!searches[worker]) searches[worker] = std::make_unique<FileSearch>(shared, query);
      const std::string& path = paths[index];
      results.deliver(index, searches[worker]->run(path, pathBelow(folder, path).value_or(path)));
    } catch (...) {
      results.abandon();
      throw;
    }
  });
  results.requireComplete();
}

void searchFolder(Project& project, const std::string& folder, const Query& query,
                  const Taker& take) {
  Vfs& vfs = project.vfs();
  vfs.lookAbove(inFolder(folder, "any"));
  std::vector<std::string> paths = vfs.walk(folder);
  std::erase_if(paths, isLitter);
  for (std::string& path : paths) {
    path = inFolder(folder, path);
    if (path.ends_with(archive::kDictionaryPath)) vfs.lookAbove(path);
  }
  searchFiles(project, paths, folder, query, take);
}

void searchFile(Project& project, File file, const Query& query, const Taker& take) {
  SharedCatalogue shared = {&project.catalogue()};
  InOrder results(project, 1, take);
  results.deliver(0, FileSearch(shared, query).run(std::move(file)));
  results.requireComplete();
}

}  // namespace lw::search
